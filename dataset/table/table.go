// Package table reads a table from text as people save it. Where the text could
// mean two things it returns an error that names the row, and never guesses.
package table

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// Kind is what a column holds.
type Kind string

// The kinds of column.
const (
	Number   Kind = "number"
	Category Kind = "category"
	Date     Kind = "date"
	Text     Kind = "text"
)

// Plural names the kind as in "the column holds dates".
func (k Kind) Plural() string {
	if k == Text {
		return fmt.Sprintf("free text (or more than the limit of %d categories)", limits.Categories)
	}
	return map[Kind]string{Number: "numbers", Category: "categories", Date: "dates"}[k]
}

// Column is one column, read.
type Column struct {
	Name       string
	Kind       Kind
	Missing    int
	Values     []float64 // numbers, or places in Categories; NaN where missing
	Categories []string  // in alphabetical order
	Identifier bool      // it numbers or names the rows
	Sample     []string  // its first cells, as written
}

// Learnable reports whether the column can be an input or a target.
func (c Column) Learnable() bool { return c.Kind == Number || c.Kind == Category }

// Table is a file, read.
type Table struct {
	Rows    int // of data, complete or not
	Columns []Column
	Notes   []string // what was skipped or assumed
}

// record is one row of the file, and the line on which it starts.
type record struct {
	line  int
	cells []string
}

// Read reads values separated by commas, semicolons, tabs, bars or spaces.
// The text is UTF-8, or UTF-16 with its byte-order mark.
func Read(file []byte) (*Table, error) {
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	records, separator, err := splitRecords(text)
	if err != nil {
		return nil, err
	}
	t := new(Table)
	names, body, err := t.findBody(records, separator)
	if err != nil {
		return nil, err
	}
	t.Rows = len(body)
	if t.Columns, err = readColumns(names, body, separator); err != nil {
		return nil, err
	}
	// An unnamed first column that only counts the rows was added on export.
	if len(names) > 1 && isUnnamed(names[0]) && names[1] != "" && t.Columns[0].Identifier {
		t.Columns = t.Columns[1:]
		t.note("The unnamed first column numbers the rows, and is left out.")
	}
	if len(t.Columns) > limits.Columns {
		return nil, fmt.Errorf("the file has %w", errTooWide)
	}
	t.nameColumns()
	return t, nil
}

// Find returns the place of the column with the given name, in any letter case.
func (t *Table) Find(name string) (int, error) {
	found := -1
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		if c.Name == name || found < 0 && strings.EqualFold(c.Name, strings.TrimSpace(name)) {
			found = i
		}
		names[i] = limits.Quote(c.Name)
	}
	if found >= 0 {
		return found, nil
	}
	const shown = 20
	if len(names) > shown {
		names = append(names[:shown], "…")
	}
	return 0, errors.New("there is no column " + limits.Quote(name) + ": the columns are " + strings.Join(names, ", "))
}

func (t *Table) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// nameColumns gives every column a name of its own.
func (t *Table) nameColumns() {
	taken := map[string]bool{}
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Name == "" {
			c.Name = strconv.Itoa(i + 1)
		}
		for base, n := c.Name, 2; taken[c.Name]; n++ {
			c.Name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[c.Name] = true
	}
}

func isUnnamed(name string) bool { return name == "" || name == "Unnamed: 0" }
