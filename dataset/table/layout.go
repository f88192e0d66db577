package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
)

var totalLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|average|mean):?$`)

// findBody sets aside titles and notes, and returns the columns' names ("" where
// there is none) and the rows of data, all of one width.
func (t *Table) findBody(records []record, separator rune) (names []string, body []record, err error) {
	if len(records) == 0 {
		return nil, nil, errEmpty
	}
	reach := trimPadding(records)
	width, _ := commonWidth(records)
	body = t.trimMargins(records, width, reach)

	// R writes no name for the column of row names.
	if first := body[0]; len(body) > 1 && len(first.cells) == width-1 && reach >= width && !slices.ContainsFunc(first.cells, isNumber) {
		body[0].cells = append([]string{""}, first.cells...)
	}
	// Some programs leave out empty cells at the end of a row; the header then has the true width.
	width = max(width, usedWidth(body[0].cells))
	for i, r := range body {
		if len(r.cells) < usedWidth(body[0].cells) || usedWidth(r.cells) > width {
			return nil, nil, fmt.Errorf("row %d has %d cells separated by %q, but row %d has %d",
				r.line, len(r.cells), separator, body[0].line, len(body[0].cells))
		}
		body[i].cells = append(r.cells, make([]string, max(0, width-len(r.cells)))...)[:width]
	}
	dropEmptyColumns(body)

	names = make([]string, len(body[0].cells))
	if hasHeader(body) {
		names, body = t.takeHeader(body)
	} else {
		t.note("There is no header, so the columns are numbered.")
	}
	switch {
	case len(body) == 0:
		return nil, nil, errEmpty
	case len(body) > limits.Rows:
		return nil, nil, errTooLong
	}
	return names, body, nil
}

// trimPadding drops the cells past the last that any row fills, since extra separators
// would make a header without them look short. It returns how far the median row is filled.
func trimPadding(records []record) (reach int) {
	used := make([]int, len(records))
	for i, r := range records {
		used[i] = usedWidth(r.cells)
	}
	slices.Sort(used)
	for i, r := range records {
		records[i].cells = r.cells[:min(len(r.cells), used[len(used)-1])]
	}
	return used[len(used)/2]
}

// trimMargins drops what people write above and below a table.
func (t *Table) trimMargins(records []record, width, reach int) []record {
	usual := 0 // how many cells a row of the table fills
	for _, r := range records[len(records)/2:][:min(spareRows, (len(records)+1)/2)] {
		usual = max(usual, filled(r.cells))
	}
	isProse := func(r record) bool {
		first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })]
		lone := usual > 1 && filled(r.cells) == 1 && !isValue(first)
		return lone && (usual > 2 || r.cells[0] != "") || strings.HasPrefix(first, "#") && len(r.cells) != width
	}
	isTitle := func(r, next record) bool {
		aboveWords := !slices.ContainsFunc(next.cells, isNumber)
		short := len(r.cells) < width-1 && (len(r.cells) < reach || aboveWords) || usual > 3 && filled(r.cells) <= 2 && aboveWords
		return isProse(r) || short && !allNumbers(r.cells)
	}
	for len(records) > 1 && isTitle(records[0], records[1]) {
		t.note("Row %d is taken for a title, and is skipped.", records[0].line)
		records = records[1:]
	}
	firstWith := map[string]int{} // the first row that has each label
	for i, r := range slices.Backward(records) {
		firstWith[strings.ToLower(r.cells[0])] = i
	}
	for len(records) > 2 {
		last := records[len(records)-1]
		above := records[:len(records)-1]
		// A label that the column already has belongs to a row of data with missing values.
		known := firstWith[strings.ToLower(last.cells[0])] < len(above)
		sentence := len(last.cells) < width || strings.ContainsAny(last.cells[0], " :")
		if known || !totalLabel.MatchString(last.cells[0]) && (!isProse(last) || !sentence) {
			break
		}
		t.note("Row %d (%s) is taken for a note or a total, and is skipped.", last.line, limits.Quote(last.cells[0]))
		records = above
	}
	return records
}

func dropEmptyColumns(records []record) {
	for i := range slices.Backward(records[0].cells) {
		if slices.ContainsFunc(records, func(r record) bool { return r.cells[i] != "" }) {
			continue
		}
		for j := range records {
			records[j].cells = slices.Delete(records[j].cells, i, i+1)
		}
	}
}

func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if cell != "" {
			count++
		}
	}
	return count
}

func allNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && !isNumber(cell) })
}
