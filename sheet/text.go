package sheet

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// toUnicode rewrites text that is in an older encoding. Unicode, which the table's
// reader takes by itself, keeps its bytes, and so has one hash on every host.
func toUnicode(file []byte) ([]byte, error) {
	if utf8.Valid(file) {
		return file, nil
	}
	// The library looks at 1,024 bytes, and plain ASCII tells it nothing.
	telling := max(0, bytes.IndexFunc(file, func(r rune) bool { return r > unicode.MaxASCII }))
	encoding, name, _ := charset.DetermineEncoding(file[telling:], "")
	if strings.HasPrefix(name, "utf-16") {
		return file, nil
	}
	text, err := encoding.NewDecoder().Bytes(file)
	return bytes.ToValidUTF8(text, []byte("\ufffd")), err
}
