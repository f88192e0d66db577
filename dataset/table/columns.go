package table

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/hyperplane/hyperplane/internal/limits"
)

const (
	sampleRows = 5
	// mostly is the share of numbers above which a column's other cells are mistakes.
	mostly = 0.7
)

var (
	identifierName = regexp.MustCompile(`(^|[ _.-])(?i:id|uuid|identifier)$|[a-z](Id|ID)$|^(?i:id[ _.-].*)$`)
	counterName    = regexp.MustCompile(`^(?i:|#|no\.?|nr\.?|index|row|rowid|rownames|unnamed: 0|sample|number)$`)
)

// draft is a column whose cells have been sorted out, before its numbers are settled.
type draft struct {
	name    string
	label   string // names the column in a message
	body    []record
	place   int
	unit    string    // that ends every cell
	values  []float64 // read with a decimal point, where that is possible
	missing int
	numbers int
	// The first rows that hold: a word; a number only with a decimal point; one only
	// with a decimal comma; and one that differs between the two. Each is −1 if none does.
	word, point, comma, ambiguous int
}

func readColumns(names []string, body []record, separator rune) ([]Column, error) {
	drafts := make([]*draft, len(names))
	for i, name := range names {
		drafts[i] = &draft{
			name: name, label: limits.Quote(name), body: body, place: i, values: make([]float64, len(body)),
			word: -1, point: -1, comma: -1, ambiguous: -1,
		}
		drafts[i].findUnit()
		if name == "" {
			drafts[i].label = strconv.Itoa(i + 1)
		}
	}
	for row, r := range body {
		for i, d := range drafts {
			d.take(row, strings.TrimSuffix(r.cells[i], d.unit))
		}
	}

	// A column that does not show which mark is the decimal one follows the rest of the file.
	var points, commas bool
	for _, d := range drafts {
		if d.numeric() {
			points, commas = points || d.point >= 0, commas || d.comma >= 0
		}
	}
	columns := make([]Column, len(drafts))
	for i, d := range drafts {
		c := Column{Name: d.name, Missing: d.missing}
		for row := range min(sampleRows, len(body)) {
			c.Sample = append(c.Sample, d.cell(row))
		}
		if d.numeric() {
			comma, err := d.usesDecimalComma(points, commas, separator)
			if err == nil {
				err = d.fillNumbers(&c, comma)
			}
			if err != nil {
				return nil, err
			}
		} else {
			d.fillWords(&c)
		}
		columns[i], d.values = c, nil
	}
	return columns, nil
}

func (d *draft) cell(row int) string { return d.body[row].cells[d.place] }

func (d *draft) reread(row int) reading { return readNumber(strings.TrimSuffix(d.cell(row), d.unit)) }

// findUnit looks for one unit after every number of the column, as in "39.1 mm".
func (d *draft) findUnit() {
	for row := range d.body {
		cell := d.cell(row)
		if isMissing(cell) {
			continue
		}
		unit := unitOf(cell)
		if unit == "" || d.unit != "" && unit != d.unit {
			d.unit = ""
			return
		}
		d.unit = unit
	}
}

func (d *draft) take(row int, cell string) {
	first := func(place *int) {
		if *place < 0 {
			*place = row
		}
	}
	if isMissing(cell) {
		d.values[row] = math.NaN()
		d.missing++
		return
	}
	r := readNumber(cell)
	d.values[row] = r.point
	switch {
	case !r.isNumber():
		// "None" is a missing number, but a perfectly good category.
		if !strings.EqualFold(cell, "none") && !strings.EqualFold(cell, "missing") {
			first(&d.word)
		}
		return
	case math.IsNaN(r.comma):
		first(&d.point)
	case math.IsNaN(r.point):
		d.values[row] = r.comma
		first(&d.comma)
	case r.point != r.comma:
		first(&d.ambiguous)
	}
	d.numbers++
}

// numeric reports whether the column is meant to hold numbers.
func (d *draft) numeric() bool {
	if d.numbers == 0 || d.word < 0 {
		return d.numbers > 0
	}
	if identifierName.MatchString(d.name) || float64(d.numbers) < mostly*float64(len(d.body)-d.missing) {
		return false
	}
	// Codes such as 1, 2, 3+ or ticket numbers mix words in all the way down; a slip is rare.
	words := len(d.body) - d.missing - d.numbers
	fractional := d.point >= 0 || d.comma >= 0
	return fractional || words <= max(2, len(d.body)/50)
}

func (d *draft) fault(row int, problem string) error {
	return fmt.Errorf("row %d, column %s: %s %s", d.body[row].line, d.label, limits.Quote(d.cell(row)), problem)
}

func (d *draft) usesDecimalComma(points, commas bool, separator rune) (bool, error) {
	switch {
	case d.word >= 0:
		return false, d.fault(d.word, "is not a number, unlike the rest of the column: correct it, or leave the cell empty")
	case d.point >= 0 && d.comma >= 0:
		return false, d.fault(max(d.point, d.comma), fmt.Sprintf("and %s in row %d use different decimal marks",
			limits.Quote(d.cell(min(d.point, d.comma))), d.body[min(d.point, d.comma)].line))
	case d.point >= 0 || d.comma >= 0 || d.ambiguous < 0:
		return d.comma >= 0, nil
	case points != commas:
		return commas, nil
	case separator == ',' && !commas || separator != ';' && !commas && !strings.Contains(d.cell(d.ambiguous), ","):
		return false, nil
	}
	r := d.reread(d.ambiguous)
	return false, d.fault(d.ambiguous, fmt.Sprintf(
		"could mean %g or %g: save the file with commas between cells and no thousands separators", r.point, r.comma))
}

func (d *draft) fillNumbers(c *Column, comma bool) error {
	c.Kind, c.Missing, c.Values = Number, len(d.body)-d.numbers, d.values
	rises := len(d.body) > 1
	for row, v := range d.values {
		if comma && d.ambiguous >= 0 && !math.IsNaN(v) {
			v = d.reread(row).comma
		}
		if math.Abs(v) > limits.Magnitude {
			return d.fault(row, fmt.Sprintf("is larger than the limit of %g", limits.Magnitude))
		}
		c.Values[row] = v
		rises = rises && v == math.Trunc(v) && (row == 0 || v > c.Values[row-1])
	}
	c.Identifier = identifierName.MatchString(d.name) || d.place == 0 && rises && counterName.MatchString(d.name)
	return nil
}

func (d *draft) fillWords(c *Column) {
	present := len(d.body) - d.missing
	keys := make([]string, len(d.body))
	spellings := map[string]string{}
	keyOf := map[string]string{} // most cells repeat, and need folding only once
	dates, tried := 0, 0
	for row := range d.body {
		cell := d.cell(row)
		if isMissing(cell) {
			continue
		}
		// So many cells are enough to tell dates from other words.
		if tried < 10*spareRows {
			if tried++; IsDate(cell) {
				dates++
			}
		}
		if keys[row] = keyOf[cell]; keys[row] == "" && len(spellings) <= limits.Categories {
			keys[row] = norm.NFC.String(strings.ToLower(strings.Join(strings.Fields(cell), " ")))
			if keyOf[cell] = keys[row]; spellings[keys[row]] == "" {
				spellings[keys[row]] = cell
			}
		}
	}
	c.Identifier = identifierName.MatchString(d.name)
	switch kinds := len(spellings); {
	case tried > 0 && float64(dates) >= mostly*float64(tried):
		c.Kind = Date
	case kinds == 0 || kinds > limits.Categories || kinds > 2 && kinds == present || kinds > 10 && 2*kinds > present:
		c.Kind = Text
	default:
		c.Kind, c.Values = Category, d.values
		sorted := slices.Sorted(maps.Keys(spellings))
		for _, key := range sorted {
			c.Categories = append(c.Categories, spellings[key])
		}
		for row, key := range keys {
			c.Values[row] = math.NaN()
			if place, found := slices.BinarySearch(sorted, key); found {
				c.Values[row] = float64(place)
			}
		}
	}
}
