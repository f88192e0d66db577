// Package spreadsheet writes CSV that opens safely in one.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// Sheet is a file being written, cell by cell.
type Sheet struct {
	bytes.Buffer
	cells []string
}

// New returns an empty sheet.
func New() *Sheet {
	s := new(Sheet)
	s.WriteString("\ufeff") // without which Excel garbles accents
	return s
}

// Text adds cells. An apostrophe keeps a spreadsheet from running one that looks like a formula.
func (s *Sheet) Text(cells ...string) {
	for _, cell := range cells {
		if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@\t\r") == 0 {
			cell = "'" + cell
		}
		s.cells = append(s.cells, cell)
	}
}

// EndRow writes the cells so far.
func (s *Sheet) EndRow() {
	_ = csv.NewWriter(s).WriteAll([][]string{s.cells}) // a buffer takes everything
	s.cells = s.cells[:0]
}
