package sheet_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/dataset/table"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/sheet"
)

// checkRefusedOrSound takes a file the whole way to a network's inputs.
func checkRefusedOrSound(t *testing.T, file []byte) {
	text, err := sheet.ToCSV(file)
	if err != nil {
		return
	}
	read, err := table.Read(text)
	if err != nil {
		return
	}
	_, err = json.Marshal(read.Summary())
	must(t, err)
	for _, c := range read.Columns {
		if c.Learnable() && len(c.Values) != read.Rows {
			t.Fatalf("column %q has %d values for %d rows", c.Name, len(c.Values), read.Rows)
		}
	}
	set, err := dataset.FromTable(read, dataset.Suggest(read, len(read.Columns)-1))
	if err != nil {
		return
	}
	if train := experiment.Prepare(set, experiment.TestShare, 1).Train; len(train.Rows) == 0 || !nn.Bounded(train.X...) || !nn.Bounded(train.T...) {
		t.Fatalf("nothing can be learned from %+v", train)
	}
}

func FuzzTable(f *testing.F) {
	for _, file := range []string{
		"a,b,kind\n1.5,NA,x\n2,3,y\n-1e9,4,x\n",
		"sep=;\nTitle\n\n;size;price\n;mm;\n0;1,5;1.234,5 €\n1;2;\"7\"\n2;3;12%\nTotal;6;9\n",
		"\xff\xfea\x00\t\x00b\x00\n\x001\x00\t\x002\x00",
		"gr\xf6\xdfe|day\r---|---\r1 kg|2020-01-02\r2 kg|?\r# end",
		"0 1 2\n 1.25  2 3\n4 5 6",
	} {
		f.Add([]byte(file))
	}
	f.Fuzz(checkRefusedOrSound)
}

// withCells returns a workbook whose sheet holds the given XML.
func withCells(t *testing.T, rows string) []byte {
	t.Helper()
	return withPart(t, "xl/worksheets/sheet2.xml", "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func withPart(t *testing.T, name, content string) []byte {
	t.Helper()
	book := workbook(t, []any{"a", "b"})
	archive, err := zip.NewReader(bytes.NewReader(book), int64(len(book)))
	must(t, err)
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, member := range archive.File {
		if member.Name != name {
			must(t, w.Copy(member))
		}
	}
	part, err := w.Create(name)
	must(t, err)
	_, err = io.WriteString(part, content)
	must(t, err)
	must(t, w.Close())
	return file.Bytes()
}

// FuzzWorkbook changes a sheet inside its archive, whose checksums would stop any change from outside.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>` +
		`<row r="3"><c r="A3" s="1"><v>1.5</v></c><c t="b"><v>1</v></c></row><row><c><v>2</v></c><c t="inlineStr"><is><t>x</t></is></c></row>`)
	f.Add(`<row><c t="s"><v>-1</v></c></row>`)
	f.Add(`<row r="1048576"><c r="XFD1" s="-1" t="d"><v>2020-01-01T00:00:00Z</v></c></row>`)
	f.Add(`<row><c><v>1</v></c></row><row r="99999999999"><c><v>1</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) { checkRefusedOrSound(t, withCells(t, rows)) })
}
