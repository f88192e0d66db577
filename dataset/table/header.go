package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// contrast counts, over the columns that hold numbers or dates in the rows below,
// how many cells of a row are such values and how many are words.
func contrast(row []string, below []record) (values, words int, recurs bool) {
	for i, cell := range row {
		lead := 0
		for _, r := range below[:min(len(below), 1000)] {
			switch other := r.cells[i]; {
			case isValue(other):
				lead++
			case !isMissing(other):
				lead--
				recurs = recurs || strings.EqualFold(other, cell)
			}
		}
		switch {
		case lead <= 0:
		case isValue(cell):
			values++
		case !isMissing(cell):
			words++
		}
	}
	return values, words, recurs
}

// hasHeader reports whether the first row differs in kind from those below it.
func hasHeader(records []record) bool {
	first, below := records[0].cells, records[1:]
	if len(below) == 0 {
		return !slices.ContainsFunc(first, isNumber)
	}
	// One word among numbers is more likely a slip in the data, which is then reported.
	values, words, recurs := contrast(first, below)
	if values+words == 0 {
		return !recurs && !slices.ContainsFunc(first[1:], isMissing)
	}
	return words >= values || countsUp(first, below[0].cells)
}

// countsUp reports whether a row names its columns by consecutive numbers: years, or
// the 0, 1, 2, … that pandas writes. A few small ones could be data, unless the next row is unlike them.
func countsUp(row, next []string) bool {
	numbers := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !isNumber(cell) })
	if len(numbers) < 3 {
		return false
	}
	start, err := strconv.Atoi(numbers[0])
	for i, cell := range numbers {
		if err != nil || cell != strconv.Itoa(start+i) {
			return false
		}
	}
	const earliestYear = 1700
	unlike := slices.ContainsFunc(next, func(cell string) bool { return isNumber(cell) && len(cell) > 2 })
	return start >= earliestYear || start == 0 && (len(numbers) > 4 || unlike)
}

// takeHeader returns the columns' names, and the rows below the header.
func (t *Table) takeHeader(records []record) (names []string, body []record) {
	header, body := records[0].cells, records[1:]
	// A second row with no value where the rest have one holds units, or the names under a row of groups.
	if len(body) > 2 {
		second := body[0]
		values, words, recurs := contrast(second.cells, body[1:])
		if isRule(second.cells) {
			t.note("Row %d holds only dashes, and is skipped.", second.line)
			body = body[1:]
		} else if values == 0 && !recurs && (words > 1 || words == 1 && isUnits(second.cells)) {
			t.note("Row %d is taken for part of the header.", second.line)
			const longestUnit = 5
			named := filled(second.cells) >= filled(header) && len(strings.Join(second.cells, "")) > longestUnit*len(header)
			if body = body[1:]; named || filled(second.cells) > filled(header) {
				header = second.cells
			}
		}
	}
	for _, name := range header {
		// A name is repeated for each of its column's categories, and in every frame.
		names = append(names, strings.Join(strings.Fields(fmt.Sprintf("%.1000s", name)), " "))
	}
	// Files that were joined end to end repeat their header.
	return names, slices.DeleteFunc(body, func(r record) bool { return slices.Equal(r.cells, header) })
}

// isUnits reports whether a row's only cell is as short as a unit.
func isUnits(cells []string) bool { return filled(cells) == 1 && len(strings.Join(cells, "")) <= 10 }

// isRule reports whether a row is a line of dashes under the header.
func isRule(cells []string) bool {
	return len(cells) > 1 && strings.Trim(strings.Join(cells, ""), "-") == ""
}
