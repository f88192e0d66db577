package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// mostElements bounds the parts that the library loads whole, by their root element. It takes
// over 100 bytes for an element of five. A part whose root cannot be read has the name "".
var mostElements = map[string]int{
	"sst": 5e6, "calcChain": 5e6,
	"styleSheet": 1e6, "workbook": 1e6, "Relationships": 1e6, "Types": 1e6, "theme": 1e6, "": 1e6,
}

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

func checkElements(member *zip.File) error {
	part, err := member.Open()
	if err != nil {
		return errNotWorkbook
	}
	defer part.Close()
	var count elementCount
	most, bounded := mostElements[rootOf(io.TeeReader(part, &count))]
	if !bounded {
		return nil
	}
	if _, err := io.Copy(&count, part); err != nil {
		return errNotWorkbook
	}
	if int(count) > most {
		return errors.New("the workbook has too many texts, formulas or styles: save its table as CSV")
	}
	return nil
}

func rootOf(part io.Reader) string {
	const longestPreamble = 64 << 10
	for decoder := xml.NewDecoder(io.LimitReader(part, longestPreamble)); ; {
		token, err := decoder.RawToken()
		if root, ok := token.(xml.StartElement); ok || err != nil {
			return root.Name.Local
		}
	}
}

// elementCount counts the opening tags that are written to it, near enough.
type elementCount int

func (n *elementCount) Write(text []byte) (int, error) {
	*n += elementCount(bytes.Count(text, []byte("<")) - bytes.Count(text, []byte("</")))
	return len(text), nil
}
