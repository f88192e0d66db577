// Package sheet turns an Excel workbook, or text in an older encoding, into CSV that the one reader takes.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/hyperplane/hyperplane/dataset/table"
	"github.com/hyperplane/hyperplane/internal/limits"
)

// ToCSV returns a workbook's first visible sheet that has rows of numbers, or failing
// that its longest. Any other file is taken for text, and returned in Unicode.
func ToCSV(file []byte) ([]byte, error) {
	switch {
	case len(file) > limits.FileBytes:
		return nil, table.ErrTooLarge
	case bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("the file is an old .xls workbook, or has a password: save it as a plain .xlsx or as CSV")
	case !bytes.HasPrefix(file, []byte("PK\x03\x04")):
		return toUnicode(file)
	}
	if err := checkArchive(file); err != nil {
		return nil, err
	}
	// With both limits equal, nothing is unpacked to disk.
	book, err := excelize.OpenReader(bytes.NewReader(file),
		excelize.Options{UnzipSizeLimit: limits.UnpackedBytes, UnzipXMLSizeLimit: limits.UnpackedBytes})
	if err != nil {
		return nil, errNotWorkbook
	}
	defer book.Close()
	var (
		chosen  string
		records [][]string
	)
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		rows, err := readSheet(book, name)
		if err != nil {
			return nil, err
		}
		if hasNumbers(rows) {
			chosen, records = name, rows
			break
		} else if len(rows) > len(records) {
			chosen, records = name, rows
		}
	}
	if records == nil {
		return nil, errors.New("the workbook has no sheet with cells in it, or is not an .xlsx file")
	}
	if err := restoreDates(book, chosen, records); err != nil {
		return nil, err
	}
	return writeCSV(records), nil
}

// hasNumbers tells a table from a cover sheet, which may still hold a date or a version.
func hasNumbers(records [][]string) bool {
	const fewestRows = 5
	rows := 0
	for _, cells := range records {
		if slices.ContainsFunc(cells, isNumber) {
			if rows++; rows == fewestRows {
				return true
			}
		}
	}
	return false
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil
}

var errNotWorkbook = errors.New("the file is not a readable .xlsx workbook: save it again as .xlsx or as CSV")

// readSheet takes each cell's stored value, since what Excel shows is rounded.
func readSheet(book *excelize.File, name string) ([][]string, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, errNotWorkbook
	}
	defer rows.Close()
	var (
		records    [][]string
		used, size int
	)
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		// The library checks the numbers of rows, but counts on for ever if they have none.
		if err != nil || len(records) == excelize.TotalRows {
			return nil, errNotWorkbook
		}
		if len(cells) > 0 {
			used++
		}
		for _, cell := range cells {
			size += len(cell) + 1
		}
		if err := table.CheckShape(used, len(cells), size); err != nil {
			return nil, err
		}
		records = append(records, cells)
	}
	if rows.Error() != nil {
		return nil, errNotWorkbook
	}
	if used == 0 {
		return nil, nil
	}
	return records, nil
}

func writeCSV(records [][]string) []byte {
	width := 0
	for _, cells := range records {
		width = max(width, len(cells))
	}
	// The byte-order mark and the hint leave the reader nothing to work out.
	text := bytes.NewBufferString("\ufeffsep=,\n")
	w := csv.NewWriter(text)
	for _, cells := range records {
		if len(cells) > 0 {
			cells = append(cells, make([]string, width-len(cells))...)
		}
		_ = w.Write(cells) // a buffer takes everything
	}
	w.Flush()
	return text.Bytes()
}

// restoreDates rewrites the columns that are shown as dates, which Excel stores as counts of days.
func restoreDates(book *excelize.File, name string, records [][]string) error {
	const rowsToLookAt = 30
	rows, err := book.Rows(name)
	if err != nil {
		return errNotWorkbook
	}
	defer rows.Close()
	dated := map[int]bool{}
	for i := 0; i < min(len(records), rowsToLookAt) && rows.Next(); i++ {
		shown, _ := rows.Columns() // read once already
		for column, cell := range shown[:min(len(shown), len(records[i]))] {
			dated[column] = dated[column] || cell != records[i][column] && looksDated(cell)
		}
	}
	properties, _ := book.GetWorkbookProps()
	from1904 := properties.Date1904 != nil && *properties.Date1904
	for _, cells := range records {
		for column, cell := range cells {
			if !dated[column] {
				continue
			}
			if days, err := strconv.ParseFloat(cell, 64); err == nil {
				if date, err := excelize.ExcelDateToTime(days, from1904); err == nil {
					cells[column] = strings.TrimSuffix(date.Format("2006-01-02 15:04:05"), " 00:00:00")
				}
			}
		}
	}
	return nil
}

// looksDated also takes Excel's short forms, such as 5-Jan, but not a number that is shown as 5.10.
func looksDated(shown string) bool {
	return !isNumber(shown) && (table.IsDate(shown) || table.IsDate(shown+"-2000"))
}
