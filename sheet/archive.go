package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// mostElements bounds the parts that the library loads whole, by their root element. It takes
// over 100 bytes for an element of five.
var mostElements = map[string]int{
	"sst": 5e6, "calcChain": 5e6,
	"styleSheet": 1e6, "workbook": 1e6, "Relationships": 1e6, "Types": 1e6, "theme": 1e6,
}

// The library also holds a whole row, a whole tag or text, and every element that is open.
const (
	mostTexts    = 2_500_000
	mostInRow    = 1_000_000
	longestToken = 4 << 20
	deepest      = 1000
)

// checkArchive refuses a workbook that would fill the memory. It trusts the sizes
// that the archive states, since its reader fails on any that are false.
func checkArchive(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return errNotWorkbook
	}
	left := uint64(limits.UnpackedBytes)
	for _, member := range archive.File {
		if member.UncompressedSize64 > left {
			return fmt.Errorf("the workbook unpacks to more than the limit of %d MB: save its table as CSV", limits.UnpackedBytes>>20)
		}
		left -= member.UncompressedSize64
	}
	for _, member := range archive.File {
		if err := checkElements(member); err != nil {
			return err
		}
	}
	return nil
}

// checkElements reads a part as far as it is XML, keeping none of it.
func checkElements(member *zip.File) error {
	part, err := member.Open()
	if err != nil {
		return errNotWorkbook
	}
	defer part.Close()
	source := &io.LimitedReader{R: part}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = charset.NewReaderLabel
	for seen := (tally{}); ; {
		source.N = longestToken
		token, err := decoder.RawToken()
		switch element := token.(type) {
		case xml.StartElement:
			seen.open(element.Name.Local)
		case xml.EndElement:
			seen.depth--
		}
		if seen.excessive() || source.N == 0 && (seen.root != "" || strings.HasSuffix(member.Name, ".xml")) {
			return errors.New("the workbook has too many texts, formulas or styles: save its table as CSV")
		} else if err != nil {
			return nil
		}
	}
}

// tally counts the elements of a part.
type tally struct {
	root                   string
	elements, texts, inRow int
	depth, rowDepth        int
}

func (t *tally) open(name string) {
	t.root, t.elements, t.depth = cmp.Or(t.root, name), t.elements+1, t.depth+1
	switch {
	case name == "si":
		t.texts++
	case name == "row" && (t.rowDepth == 0 || t.depth == t.rowDepth):
		t.rowDepth, t.inRow = t.depth, 0
	case t.rowDepth > 0:
		t.inRow++
	}
}

func (t *tally) excessive() bool {
	most, bounded := mostElements[t.root]
	return bounded && t.elements > most || t.texts > mostTexts || t.inRow > mostInRow || t.depth > deepest
}
