package sheet_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/hyperplane/hyperplane/dataset/table"
	"github.com/hyperplane/hyperplane/sheet"
)

func TestEmptyCellsCannotFillTheMemory(t *testing.T) {
	var ragged strings.Builder
	for i := range 2000 {
		ragged.WriteString("1,2" + strings.Repeat(",", i%250) + "\n")
	}
	for name, c := range map[string]struct{ text, refusal string }{
		"one long row":                     {"a,b\n1,2" + strings.Repeat(",", 4<<20), "row 2 has more than the limit of 200 columns"},
		"short rows padded to long ones":   {"a,b\n" + strings.Repeat("1,2"+strings.Repeat(",", 16000)+"\n", 20) + ragged.String(), ""},
		"a stray quote in a very long one": {"a,b\n1,\"2\n" + strings.Repeat("3,4\n", 300_000), "row 2 opens a quotation mark"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := table.Read([]byte(c.text))
		runtime.ReadMemStats(&after)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: %v", name, err)
		}
		if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; taken > 200 {
			t.Errorf("%s took %d MB", name, taken)
		}
	}
}

func TestASheetEndsWhereExcelsDo(t *testing.T) {
	rows := `<row r="1048575"><c><v>1</v></c></row><row/>`
	if _, err := sheet.ToCSV(withCells(t, rows)); err != nil {
		t.Errorf("%d rows: %v", excelize.TotalRows, err)
	}
	if _, err := sheet.ToCSV(withCells(t, rows+"<row/>")); err == nil {
		t.Error("one more row was read")
	}
}

func TestOnlyThePartsThatAreLoadedWholeAreBounded(t *testing.T) {
	elements := strings.Repeat("<xf/>", 1e6)
	_, err := sheet.ToCSV(withPart(t, "xl/styles.xml", "<styleSheet>"+elements+"</styleSheet>"))
	if err == nil || !strings.Contains(err.Error(), "too many texts, formulas or styles") {
		t.Errorf("a million styles: %v", err)
	}
	_, err = sheet.ToCSV(withPart(t, "xl/pivotCache/records.xml", "<pivotCacheRecords>"+elements+"</pivotCacheRecords>"))
	must(t, err)
}

func TestASheetThatWouldBeHeldWholeIsRefused(t *testing.T) {
	for name, rows := range map[string]string{
		"a long tag":  "<row" + strings.Repeat(` a=""`, 1<<20) + "/>",
		"a long row":  "<row>" + strings.Repeat("<c/>", 1<<20) + "</row>",
		"a long text": strings.Repeat("1", 5<<20),
		"nesting":     strings.Repeat("<a>", 2000),
	} {
		if _, err := sheet.ToCSV(withCells(t, rows)); err == nil || !strings.Contains(err.Error(), "too many") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
