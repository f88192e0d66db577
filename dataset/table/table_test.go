package table_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/hyperplane/hyperplane/dataset/table"
	"github.com/hyperplane/hyperplane/internal/limits"
)

const clean = "größe,price,kind\n1.5,1234.5,süß\n2.25,,sour\n-0.5,12,süß\n1,2000,sour\n"

func read(t *testing.T, file string) *table.Table {
	t.Helper()
	read, err := table.Read([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func summary(t *testing.T, file string) string {
	t.Helper()
	text, err := json.Marshal(read(t, file).Summary())
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func encoded(e encoding.Encoding, text string) string {
	text, _ = e.NewEncoder().String(text)
	return text
}

func TestACleanFile(t *testing.T) {
	want := `{"rows":4,"columns":[{"name":"größe","kind":"number","missing":0,"min":-0.5,"max":2.25,"mean":1.0625},` +
		`{"name":"price","kind":"number","missing":1,"min":12,"max":2000,"mean":1082.1666666666667},` +
		`{"name":"kind","kind":"category","missing":0}]}`
	if got := summary(t, clean); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, file := range map[string]string{
		"decimal commas":        swap(",", ";", ".", ","),
		"and thousands":         swap("1234.5", "1.234,5", "2000", "2.000", ",", ";", ".", ","),
		"quoted thousands":      swap("1234.5", `"1,234.5"`, "2000", `"2,000"`),
		"spaced thousands":      swap("1234.5", "1\u202f234,5", "2000", "2 000", ",", ";", ".", ","),
		"currency":              swap("1234.5", `"$1,234.50"`, "2000", "$2000", ",12,", ",$12,"),
		"units":                 swap("1.5,", "1.5 cm,", "2.25", "2.25 cm", "0.5", "0.5 cm", "\n1,", "\n1 cm,"),
		"tabs":                  swap(",", "\t"),
		"a separator hint":      "sep=|\n" + swap(",", "|"),
		"a byte-order mark":     "\ufeff" + clean,
		"UTF-16":                encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), swap(",", "\t")),
		"late accents":          strings.Repeat("\n", 2000) + clean,
		"CRLF":                  swap("\n", "\r\n"),
		"CR":                    swap("\n", "\r"),
		"quotes":                `"` + strings.TrimSuffix(swap(",", `","`, "\n", "\"\n\""), `"`),
		"spaces":                swap(",", " , "),
		"letter case":           swap("12,süß", "12,SÜß", "2000,sour", "2000,Sour"),
		"blank rows":            swap("sour\n", "sour\n\n,,\n"),
		"trailing separators":   swap("\n", ",,\n"),
		"one after each row":    swap("süß\n", "süß,\n", "sour\n", "sour,\n"),
		"three after each row":  swap("süß\n", "süß,,,\n", "sour\n", "sour,,,\n"),
		"a title":               "Fruit survey\n\n" + clean,
		"a padded title":        "Fruit survey,,\n,,\n" + clean,
		"a note and a total":    clean + "Total,3246.5,\nSource: the market\n",
		"a row of units":        swap("kind\n", "kind\ncm,EUR,\n"),
		"an unnamed index":      swap("größe", ",größe", "\n1.5", "\n0,1.5", "\n2.25", "\n1,2.25", "\n-0", "\n2,-0", "\n1,", "\n3,1,"),
		"row names without one": swap("\n1.5", "\n1,1.5", "\n2.25", "\n2,2.25", "\n-0", "\n3,-0", "\n1,", "\n4,1,"),
		"NA":                    swap(",,", ",NA,"),
		"a question mark":       swap(",,", ",?,"),
		"a typographic minus":   swap("-", "−"),
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := summary(t, file), summary(t, clean); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if kinds := read(t, file).Columns[2].Categories; fmt.Sprint(kinds) != "[sour süß]" {
				t.Errorf("categories %q", kinds)
			}
		})
	}
}

func TestHeadersAndKinds(t *testing.T) {
	for file, want := range map[string]string{
		"1.5,2,a\n2.5,3,b\n3.5,?,a\n":                          "3: 1 number, 2 number, 3 category",
		"1 2.5\n3  4.5\n":                                      "2: 1 number, 2 number",
		"0,1,2\n0.5,1.5,2.5\n":                                 "1: 0 number, 1 number, 2 number",
		"0,1,2\n1,1,0\n":                                       "2: 1 number, 2 number, 3 number",
		"town,2019,2020,2021\na,5,6,9\nb,7,8,9\n":              "2: town category, 2019 number, 2020 number, 2021 number",
		"a,b\n1,2,\n3,4,check\n5,6,\n":                         "3: a number, b number, 3 category",
		"a,b\n1,2,,\n3,4,,check\n5,6,,\n":                      "3: a number, b number, 3 category",
		"x,x\n1,2\n":                                           "1: x number, x (2) number",
		"when,n\n1949-01,1\n1949-02,2\n":                       "2: when date, n number",
		"when,n\n31/12/2020,1\n1 Jan 2021,2\n":                 "2: when date, n number",
		"note,n\nfirst,1\n\"a, b\nc\",2\nthird 5'11\" one,3\n": "3: note text, n number",
		"value\n1\n2\n":                                        "2: value number",
		"colour,size\nred,big\nblue,big\nred,small\n":          "3: colour category, size category",
	} {
		read := read(t, file)
		var columns []string
		for _, c := range read.Columns {
			columns = append(columns, c.Name+" "+string(c.Kind))
		}
		if got := fmt.Sprintf("%d: %s", read.Rows, strings.Join(columns, ", ")); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestWhatIsUnclearIsRefusedByRowAndCause(t *testing.T) {
	wide := strings.Repeat("1,", limits.Columns) + "1\n"
	for file, want := range map[string]string{
		"":                                          "no rows",
		encoded(charmap.Windows1252, clean):         `save it as "CSV UTF-8"`,
		"a,b\n":                                     "no rows",
		"PK\x03\x04\x00\x00":                        "not text",
		"a;b\n1.234;x\n2.345;y\n":                   `row 2, column "a": "1.234" could mean 1.234 or 1234`,
		"a;b\n1.5;x\n2,5;y\n":                       `row 3, column "a": "2,5" and "1.5" in row 2 use different decimal marks`,
		"a,b\n1.5,x\n2.5,y\n3.5,x\n4.O,y\n":         `row 5, column "a": "4.O" is not a number`,
		"a,b\n1,2\n3,4,5\n6,7\n":                    "row 3 has 3 cells",
		"a,b,c\n1,2,3\n4,5\n6,7,8\n":                "row 3 has 2 cells",
		"a,b,c\n1,\"x,3\n4,y,6\n7,z,9\n":            "row 2 opens a quotation mark",
		"a,b\n1e200,1\n":                            "larger than the limit",
		wide + wide:                                 "200 columns",
		strings.Repeat("1\n", limits.Rows+1):        "50000 rows",
		strings.Repeat("1", limits.FileBytes) + "1": "20 MB",
	} {
		if _, err := table.Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got error %v, want %s", file, err, want)
		}
	}
}

func TestAFileAtTheLimitsIsRead(t *testing.T) {
	if rows := read(t, "a\n"+strings.Repeat("1\n", limits.Rows)).Rows; rows != limits.Rows {
		t.Errorf("%d rows", rows)
	}
	if columns := read(t, strings.Repeat(strings.Repeat("1,", limits.Columns-1)+"1\n", 2)).Columns; len(columns) != limits.Columns {
		t.Errorf("%d columns", len(columns))
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, "a;b\n1,5;2\n", ",\n,a\n", "sep=\"\n1", "x\n\"", "#\n#,\n1,2,3", "t\n,a\n1,2\n3,4\n5,6"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		read, err := table.Read(file)
		if err != nil {
			return
		}
		if _, err := json.Marshal(read.Summary()); err != nil || read.Rows == 0 || len(read.Columns) == 0 {
			t.Errorf("%d rows, %d columns, error %v", read.Rows, len(read.Columns), err)
		}
	})
}
