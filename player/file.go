package player

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"sync"

	"github.com/hyperplane/hyperplane/dataset/table"
)

// FileSetting is the control, of kind Attachment, by which a run names its file.
const FileSetting = "file"

// File is something of the user's that a run needs. It never changes, so clones share it.
// An address holds only its hash.
type File struct {
	Name  string
	Hash  string
	Bytes []byte
	Table func() (*table.Table, error) // reads the file once
}

var hashPattern = regexp.MustCompile(`^([0-9a-f]{20})?$`)

// NewFile wraps a file's content.
func NewFile(name string, content []byte) *File {
	sum := sha256.Sum256(content)
	return &File{
		Name: fmt.Sprintf("%.100s", name), Hash: hex.EncodeToString(sum[:10]), Bytes: content,
		Table: sync.OnceValues(func() (*table.Table, error) { return table.Read(content) }),
	}
}

// File returns the run's file, or nil.
func (s Settings) File() *File { return s[FileSetting].File }

// Lacks returns the hash of the file that the settings name but do not hold, if any.
func (s Settings) Lacks() string {
	if s.File() != nil {
		return ""
	}
	return s[FileSetting].Text
}

// WithFile returns the settings with a file in place of any other.
func (s Settings) WithFile(f *File) Settings {
	s = maps.Clone(s)
	s[FileSetting] = Value{Text: f.Hash, File: f}
	return s
}

// TableUse is what a stage can do with a user's table. A stage that uses one has
// the choice data=file, and the settings that lessons/tables.go declares for that use.
type TableUse int

// The uses of a table.
const (
	NoTable        TableUse = iota
	TableOfClasses          // inputs, and a target with classes
	AnyTable                // inputs, and a target with classes or numbers
	TableOfSeries           // one column of numbers, in order
)

// TargetSetting names the setting that chooses the column to predict.
func (use TableUse) TargetSetting() string {
	if use == TableOfSeries {
		return "column"
	}
	return "target"
}

// Export is a file that a learner can take from a run.
type Export struct {
	Name, Label string
	// Opens, if set, is a lesson to open with the file, in place of saving it.
	Opens string
	// Write returns the file's name and content. It calls yield now and then if it takes long.
	Write func(p *Player, yield func()) (name string, content []byte, err error)
}
