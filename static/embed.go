// Package static holds the page's styles, scripts, fonts and libraries, inside the program.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"strings"
	"sync"
)

//go:embed css js lib icon.svg
var embedded embed.FS

// The system's own table of types is not used: on Windows it can call a script plain text.
var types = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".txt": "text/plain; charset=utf-8",
	".svg": "image/svg+xml", ".woff2": "font/woff2",
}

// Policy is the pages' content security policy. They load nothing from elsewhere, and run no inline script or style.
const Policy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; " +
	"img-src 'self' data:; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'self'"

// File is one file, ready to send.
type File struct {
	Type    string
	Bytes   []byte
	Gzipped func() []byte // nil if the file is compressed already
}

var load = sync.OnceValues(func() (map[string]File, string) {
	files, hash := map[string]File{}, sha256.New()
	_ = fs.WalkDir(embedded, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
		kind, served := types[path.Ext(name)]
		if !served {
			return nil
		}
		content, _ := embedded.ReadFile(name)
		if !strings.HasPrefix(name, "lib/") {
			content = withoutComments(content)
		}
		file := File{Type: kind, Bytes: content}
		if path.Ext(name) != ".woff2" {
			file.Gzipped = sync.OnceValue(func() []byte { return Compress(content) })
		}
		files[name] = file
		hash.Write([]byte(name))
		hash.Write(content)
		return nil
	})
	return files, hex.EncodeToString(hash.Sum(nil)[:5])
})

// blockComment needs white space after its opening, so that a pattern such as "image/*" is not one.
var blockComment = regexp.MustCompile(`/\*\*?\s(?s:.*?)\*/`)

// withoutComments drops block comments, JSDoc types above all. Lines keep their numbers.
func withoutComments(source []byte) []byte {
	return blockComment.ReplaceAllFunc(source, func(comment []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(comment, []byte("\n")))
	})
}

// Find returns the file with a name such as "css/base.css".
func Find(name string) (File, bool) {
	files, _ := load()
	file, ok := files[name]
	return file, ok
}

// All returns every file by its name, [Styles] included.
func All() map[string]File {
	files, _ := load()
	files = maps.Clone(files)
	files[StylesName] = Styles()
	return files
}

// Version changes whenever any file does. It goes in each file's address, so browsers may cache for ever.
func Version() string {
	_, version := load()
	return version
}

// Scripts returns the modules that every page needs, so that a browser can fetch them all at once.
func Scripts() []string {
	names, _ := fs.Glob(embedded, "js/*.js") // the pattern is valid
	return names
}

// Warm compresses every file now, so that the first visitor does not wait for it.
func Warm() {
	files, _ := load()
	for _, file := range files {
		if file.Gzipped != nil {
			file.Gzipped()
		}
	}
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Compress returns content in gzip format.
func Compress(content []byte) []byte {
	var out bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&out)
	_, _ = w.Write(content) // a buffer takes everything
	_ = w.Close()
	return out.Bytes()
}
