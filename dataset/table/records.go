package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// Rows around the data that are allowed for: titles, a header, notes.
const spareRows = 100

// widest is the most cells in a row, of which one may be an index.
const widest = limits.Columns + 1

var (
	// Where two separators split the rows equally well, the earlier wins: a comma
	// or a space is often part of a value, and a tab hardly ever.
	separators = []rune{'\t', ';', '|', ',', ' '}
	// Excel reads and writes this as a first line.
	separatorHint = regexp.MustCompile(`^"?sep=(.)"?\n`)

	// ErrTooLarge refuses a file by its size.
	ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", limits.FileBytes>>20)
	errTooLong  = fmt.Errorf("the file has more than the limit of %d rows", limits.Rows)
	errEmpty    = errors.New("the file has no rows of data")
)

// CheckShape refuses a table that is already too long, wide or large while it is still being read.
func CheckShape(rows, columns, size int) error {
	switch {
	case rows > limits.Rows+spareRows:
		return errTooLong
	case columns > widest:
		return fmt.Errorf("the file has %w", errTooWide)
	case size > limits.FileBytes:
		return ErrTooLarge
	}
	return nil
}

// decode takes only Unicode. The tables of older encodings are too large for the engine, so package sheet has them.
func decode(file []byte) (string, error) {
	if len(file) > limits.FileBytes {
		return "", ErrTooLarge
	}
	decoded, _, err := transform.Bytes(utf.BOMOverride(transform.Nop), file)
	text := string(decoded)
	if err != nil || strings.ContainsRune(text, 0) {
		return "", errors.New("the file is not text: save it as CSV")
	}
	if !utf8.ValidString(text) {
		return "", errors.New(`the file's text is in an older encoding than UTF-8: save it as "CSV UTF-8"`)
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.Trim(text, "\ufeff\x1a"), "\r\n", "\n"), "\r", "\n"), nil
}

// splitRecords returns the rows that are not blank, with their cells trimmed.
func splitRecords(text string) ([]record, rune, error) {
	var separator rune
	if hint := separatorHint.FindStringSubmatch(text); hint != nil {
		separator, text = []rune(hint[1])[0], text[len(hint[0]):] // Excel does not count it as a row
	} else {
		separator = findSeparator(text)
	}
	records, err := scan(text, separator, limits.Rows+spareRows)
	return records, separator, err
}

// findSeparator returns the separator that splits most of the first rows into one same number of cells.
func findSeparator(text string) rune {
	best, bestShare := ',', 0.5
	for _, separator := range separators {
		records, err := scan(text, separator, spareRows)
		if errors.Is(err, errTooWide) && separator != ' ' {
			return separator
		}
		width, count := commonWidth(records)
		if width < 2 || separator == ' ' && (bestShare > 0.5 || !allNumbers(records[len(records)-1].cells)) {
			continue
		}
		if share := float64(count) / float64(len(records)); share > bestShare+0.05 || share >= 0.5 && bestShare == 0.5 {
			best, bestShare = separator, max(share, 0.51)
		}
	}
	return best
}

var errTooWide = fmt.Errorf("more than the limit of %d columns", limits.Columns)

// scan reads up to most records. It returns those that it read along with any error.
func scan(text string, separator rune, most int) ([]record, error) {
	source := &rationed{Reader: strings.NewReader(text), separator: []byte(string(separator))}
	reader := csv.NewReader(source)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true // as in 5'11"
	reader.TrimLeadingSpace = separator != '\t'
	var records []record
	for {
		source.seen = 0
		cells, err := reader.Read()
		cutOff := errors.Is(err, errTooWide)
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil && !cutOff {
			return records, err
		}
		line, _ := reader.FieldPos(0)
		if runaway(cells, separator) || cutOff && strings.Contains(cells[len(cells)-1], "\n") {
			return records, fmt.Errorf("row %d opens a quotation mark that is not closed at the end of its cell", line)
		}
		for i, cell := range cells {
			if n := len(cell); n > 0 && plainASCII(cell[0]) && plainASCII(cell[n-1]) {
				continue
			}
			cells[i] = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
		}
		switch used := usedWidth(cells); {
		case used > widest || cutOff:
			return records, fmt.Errorf("row %d has %w", line, errTooWide)
		case used == 0:
			continue
		case len(records) == most:
			return records, errTooLong
		case len(cells) > widest:
			// The rest are empty, and other rows may be padded to match this one.
			cells = slices.Clone(cells[:widest])
		}
		records = append(records, record{line, cells})
	}
}

// rationed cuts off a row that is far wider than any spreadsheet's. The CSV reader
// takes a whole row before it can be looked at, at some 80 bytes for each cell.
type rationed struct {
	io.Reader
	separator []byte
	seen      int // separators since the last row
}

func (r *rationed) Read(into []byte) (int, error) {
	const mostSeparators = 1 << 18
	if r.seen > mostSeparators {
		return 0, errTooWide
	}
	n, err := r.Reader.Read(into)
	r.seen += bytes.Count(into[:n], r.separator)
	return n, err
}

func plainASCII(c byte) bool { return c > ' ' && c < unicode.MaxASCII }

// runaway reports whether a cell has swallowed whole rows, as it does after a stray quote.
func runaway(cells []string, separator rune) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		if !strings.Contains(cell, "\n") {
			return false
		}
		first, rest, _ := strings.Cut(cell, "\n")
		endsFile := strings.HasSuffix(cell, "\n") && strings.ContainsRune(cell, separator)
		closedEarly := strings.Contains(first, `"`) && strings.ContainsRune(rest, separator)
		wholeRow := len(cells) > 2 && strings.Count(rest, string(separator)) >= len(cells)-1
		return endsFile || closedEarly || wholeRow
	})
}

// usedWidth returns the number of cells up to the last that is not empty.
func usedWidth(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// commonWidth returns the most frequent number of cells, and how many records have it.
func commonWidth(records []record) (width, count int) {
	counts := map[int]int{}
	for _, r := range records {
		n := len(r.cells)
		if counts[n]++; counts[n] > count || counts[n] == count && n > width {
			width, count = n, counts[n]
		}
	}
	return width, count
}
