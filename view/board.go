package view

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

// A message is a run of records. Each is a 32-bit big-endian header and then the
// JSON ["panel/layer", value], with null for a layer that has gone. The header is
// twice the length, plus 1 if the JSON is deflated.
const (
	headerBytes = 4
	largeFrom   = 8000 // a layer of more bytes than this counts as dense
	deflateFrom = 400  // below this many bytes, deflating saves too little for its time
)

// Board holds the newest version of each layer, encoded once for any number of viewers.
type Board struct {
	version int
	layers  map[string]*posted
}

type posted struct {
	version int
	json    []byte // nil on a board that mirrors another
	record  []byte
	gone    bool
}

// Record is one encoded layer, on its way to a board that mirrors another.
type Record struct {
	ID    string
	Bytes []byte
	Gone  bool
}

// Post replaces the board's content with a frame. Unless exact is set, dense
// layers that are already on the board stay as they are.
func (b *Board) Post(f *Frame, exact bool) error {
	present := make(map[string]bool, len(f.layers))
	for _, l := range f.layers {
		id := l.id()
		present[id] = true
		if old := b.layers[id]; !exact && old != nil && !old.gone && (l.dense != nil || len(old.json) > largeFrom) {
			continue
		}
		if err := b.set(id, l.resolve()); err != nil {
			return err
		}
	}
	for id, old := range b.layers {
		if !present[id] && !old.gone && strings.Contains(id, "/") {
			if err := b.set(id, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// Pin sets a value that belongs to no panel, and that Post leaves alone.
// Its name must not contain a slash.
func (b *Board) Pin(name string, value any) error { return b.set(name, value) }

// Since returns a message with every layer that is newer than version, and the
// version that its reader will then have. A new viewer passes 0.
func (b *Board) Since(version int) (message []byte, newest int) {
	for _, l := range b.layers {
		if l.newTo(version) {
			message = append(message, l.record...)
		}
	}
	return message, b.version
}

// Version returns a number that grows with every change.
func (b *Board) Version() int { return b.version }

// Records returns the layers that [Board.Since] would, one by one.
func (b *Board) Records(version int) (records []Record) {
	for id, l := range b.layers {
		if l.newTo(version) {
			records = append(records, Record{id, l.record, l.gone})
		}
	}
	return records
}

// Mirror takes records from another board, without encoding them again. If they are
// the whole of it, the layers that they lack are gone.
func (b *Board) Mirror(records []Record, whole bool) {
	for id, old := range b.layers {
		if whole && !old.gone && !slices.ContainsFunc(records, func(r Record) bool { return r.ID == id }) {
			_ = b.set(id, nil) // which can always be encoded
		}
	}
	for _, r := range records {
		if old := b.layers[r.ID]; old == nil || !bytes.Equal(old.record, r.Bytes) {
			b.put(r.ID, &posted{record: r.Bytes, gone: r.Gone})
		}
	}
}

func (p *posted) newTo(version int) bool { return p.version > version && (version > 0 || !p.gone) }

func (b *Board) set(id string, value any) error {
	text, err := json.Marshal([2]any{id, value})
	if err != nil {
		return fmt.Errorf("encoding %s: %w", id, err)
	}
	if old := b.layers[id]; old != nil && bytes.Equal(old.json, text) {
		return nil
	}
	b.put(id, &posted{json: text, record: encodeRecord(text), gone: bytes.HasSuffix(text, []byte(`",null]`))})
	return nil
}

func (b *Board) put(id string, layer *posted) {
	if b.layers == nil {
		b.layers = map[string]*posted{}
	}
	b.version++
	layer.version, b.layers[id] = b.version, layer
}

// A deflater is over a megabyte, so all boards share a few.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only on a bad level
	return w
}}

func encodeRecord(text []byte) []byte {
	record := bytes.NewBuffer(make([]byte, headerBytes, headerBytes+min(len(text), 4096)))
	deflated := 0
	if len(text) < deflateFrom {
		record.Write(text)
	} else {
		deflated = 1
		w := deflaters.Get().(*flate.Writer)
		w.Reset(record)
		_, _ = w.Write(text) // a buffer takes everything
		_ = w.Close()
		deflaters.Put(w)
	}
	binary.BigEndian.PutUint32(record.Bytes(), uint32(2*(record.Len()-headerBytes)+deflated))
	return record.Bytes()
}

// Decode applies a message to the layers that a viewer holds, as the page does.
func Decode(message []byte, layers map[string]json.RawMessage) error {
	for len(message) >= headerBytes {
		header := binary.BigEndian.Uint32(message)
		end := headerBytes + int(header/2)
		if end > len(message) {
			return io.ErrUnexpectedEOF
		}
		var record io.Reader = bytes.NewReader(message[headerBytes:end])
		if header%2 == 1 {
			record = flate.NewReader(record)
		}
		var id string
		var value json.RawMessage
		if err := json.NewDecoder(record).Decode(&[2]any{&id, &value}); err != nil {
			return err
		}
		if layers[id] = value; len(value) == 0 || string(value) == "null" {
			delete(layers, id)
		}
		message = message[end:]
	}
	return nil
}
