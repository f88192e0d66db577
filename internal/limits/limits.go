// Package limits holds every bound on what a user can ask for, and the wording
// of a refusal. docs/limits.md lists the same figures.
package limits

import (
	"fmt"
	"strconv"
	"time"
)

// Limits of a server.
const (
	Connections  = 4000     // open, by websocket or plain HTTP
	MessageBytes = 48 << 20 // one command, which may carry a file
	HeldBytes    = 1 << 30  // of users' files, the numbers made of them, and long messages, on all connections together
	// Silence ends a connection over plain HTTP. A hidden tab's timers may fire only once a minute.
	Silence = 90 * time.Second
)

// Limits of classes.
const (
	ClassLife    = 12 * time.Hour
	ClassAbsence = 30 * time.Minute // of its teacher, which ends a class
	Classes      = 10_000           // whose codes a server remembers
	Answers      = 10_000           // to one question
	// An address may try WrongCodes at once, and then one a second.
	WrongCodes = 60
)

// Limits of a run in a lesson.
const (
	Points          = 2000 // generated for a network
	MovablePoints   = 300  // that a learner can drag
	Layers          = 8    // hidden
	Width           = 64   // neurons in a layer
	Edits           = 2000
	ValueBytes      = 2048 // the text of one setting
	Steps           = 1_000_000_000_000
	Seed            = 1<<32 - 1
	Checkpoints     = 512
	CheckpointBytes = 16 << 20
	// Replay is the most work that a link may ask for, as the lessons estimate it.
	// Saved links rely on it, so it may only grow.
	Replay = 10 * time.Second
	// LinkEditBytes is the most text that edits take in an address.
	LinkEditBytes = 2048
	// LinkFileBytes is the most text that a file takes in an address, which proxies cut off at 8 KB.
	LinkFileBytes = 5000
)

// Limits of files, and of training from the command line.
const (
	FileBytes     = 20 << 20  // a table
	UnpackedBytes = 200 << 20 // a workbook
	RunFileBytes  = 42 << 20  // which has room for the largest table in base 64, snapshot and edits
	SnapshotBytes = 10 << 20  // the largest network, with its optimiser, takes 7.5 MB
	GuideBytes    = 1 << 20   // a teacher's lesson
	Rows          = 50_000
	Columns       = 200
	Categories    = 50 // values of one column, and so classes
	FileLayers    = 16
	FileWidth     = 1024
	Epochs        = 1_000_000_000
	Magnitude     = 1e100 // of a weight or a value; a run that passes it has diverged
)

// Range is the span of values that a setting takes, ends included.
type Range struct {
	Min, Max float64
	Whole    bool
}

// Holds reports whether v is in the range. NaN never is.
func (r Range) Holds(v float64) bool {
	return v >= r.Min && v <= r.Max && (!r.Whole || v == float64(int64(v)))
}

// String describes the range, as in "a whole number from 1 to 64".
func (r Range) String() string {
	kind := "a number"
	if r.Whole {
		kind = "a whole number"
	}
	return fmt.Sprintf("%s from %s to %s", kind, plain(r.Min), plain(r.Max))
}

// Check returns a refusal that names the setting unless v is in the range.
func (r Range) Check(name string, v float64) error {
	if r.Holds(v) {
		return nil
	}
	return Refuse(name, r.String(), plain(v))
}

// Refuse words the error for a setting that got a value it does not take.
func Refuse(name, wanted, got string) error {
	return fmt.Errorf("%s must be %s, not %s", name, wanted, Quote(got))
}

// Quote sets a user's text in a message, cut short if it is long.
func Quote(text string) string {
	const longest = 40
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		text = short + "…"
	}
	return strconv.Quote(text)
}

func plain(v float64) string {
	if text := strconv.FormatFloat(v, 'f', -1, 64); len(text) <= 14 {
		return text
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}
