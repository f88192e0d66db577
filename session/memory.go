package session

import (
	"bytes"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/dataset/table"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
)

// This file is what a host needs to share its memory between pages.

// largeWeight is that of a table that takes some tenths of a second to prepare.
const largeWeight = 32 << 20

// weight estimates the memory of a file with a run on it. Categories can make that hundreds of times the file's size.
func weight(f *player.File) int {
	t, err := f.Table()
	if err != nil {
		return len(f.Bytes)
	}
	// A run keeps its samples as given and scaled, and a lone neuron keeps them shuffled too.
	const number, copies, besidesEachRow = 8, 3, 100
	return len(f.Bytes) + t.Rows*(number*len(t.Columns)+besidesEachRow) + number*copies*dataset.MostValues(t)
}

// Held estimates the memory that the page's own files take.
func (s *Session) Held() int {
	held := s.weigh(s.offered, s.runFile())
	if c := s.waiting; c != nil && c.Snapshot != nil {
		held += len(c.Snapshot.State)
	}
	return held
}

func (s *Session) weigh(offered, inRun *player.File) (total int) {
	if offered == inRun {
		offered = nil
	}
	for _, f := range []*player.File{offered, inRun} {
		if f != nil && f != s.lent && (s.lesson == nil || s.lesson.Supplied(f.Hash) != f) {
			total += weight(f)
		}
	}
	return total
}

// makeRoom asks the host whether the session may hold these files in place of its present ones.
func (s *Session) makeRoom(offered, inRun *player.File) error {
	if s.host.Reserve == nil {
		return nil
	}
	return s.host.Reserve(s.weigh(offered, inRun))
}

// known returns the session's own copy of a file, if it has one, so that it is not read and held twice.
func (s *Session) known(f *player.File) *player.File {
	for _, own := range []*player.File{s.offered, s.runFile()} {
		if own != nil && own.Hash == f.Hash && own.Name == f.Name {
			return own
		}
	}
	return f
}

// queueFor waits for the host's leave to work on a file, if it is large.
func (s *Session) queueFor(f *player.File) {
	if s.host.Queue != nil && f != nil && weight(f) > largeWeight {
		s.host.Queue()
	}
}

// convert takes any workbook for large, since its size says little of what it unpacks to.
func (s *Session) convert(file []byte) ([]byte, error) {
	if s.host.Queue != nil && bytes.HasPrefix(file, []byte("PK")) {
		s.host.Queue()
	}
	text, err := s.host.Convert(file)
	// Text grows on its way to UTF-8, and must still fit a run file.
	if len(text) > limits.FileBytes {
		return nil, table.ErrTooLarge
	}
	return text, err
}
