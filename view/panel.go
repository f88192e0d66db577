// Package view says what a page can show. A lesson declares its panels once, and
// fills a [Frame] with numbers for them; a [Board] encodes what has changed.
//
// The types with JSON tags are the wire format. static/js/wire.d.ts is generated from them.
package view

// Kind chooses the module in static/js/views that draws a panel.
type Kind string

// The kinds of view.
const (
	PlaneView   Kind = "plane"
	SpaceView   Kind = "space"
	NetworkView Kind = "network"
	ChartView   Kind = "chart"
	FormulaView Kind = "formula"
)

// Drawn reports whether a kind of view is a picture, which needs a description and a table of its
// numbers. The others are text already.
func (k Kind) Drawn() bool { return k != FormulaView && k != TallyView }

// Column is one of the stage's two columns.
type Column int

// The columns. On a phone, Side goes below Main.
const (
	Main Column = iota
	Side
)

// Panel is one box on the stage. It is hidden while a frame has nothing for it.
type Panel struct {
	ID, Title string
	Kind      Kind
	Column    Column
	Beside    bool // shares a row with the panel before it
	Large     bool // takes twice the usual share of its column's height
	Minor     bool // gives way in a small frame
	Chart     *ChartSpec
}

// Color names a colour of the theme. A quantity keeps its colour in picture, formula and prose.
type Color string

// The colours.
const (
	Ink      Color = "ink"
	Muted    Color = "muted"
	Positive Color = "positive" // and class 1
	Negative Color = "negative" // and class 0
	Weight   Color = "weight"
	Input    Color = "input"
	Error    Color = "error"
	Gold     Color = "gold"
	Pink     Color = "pink"
	Cyan     Color = "cyan"
)

// Key is one entry of a legend. It shows a line unless Class or Dot is set.
type Key struct {
	Label  string `json:"label"`
	Value  string `json:"value,omitempty"` // a live number after the label
	Color  Color  `json:"color,omitempty"`
	Dashed bool   `json:"dashed,omitempty"`
	Dot    bool   `json:"dot,omitempty"`
	Class  *int   `json:"class,omitempty"` // shows that class's shape and colour
	Hollow bool   `json:"hollow,omitempty"`
}

// ClassKeys returns a key for each class.
func ClassKeys(names []string) []Key {
	keys := make([]Key, len(names))
	for class, name := range names {
		keys[class] = Key{Label: name, Class: &class}
	}
	return keys
}

// Caption is the text around a panel's picture.
type Caption struct {
	Title   string `json:"title,omitempty"` // replaces the panel's own
	Keys    []Key  `json:"keys,omitempty"`
	Note    string `json:"note,omitempty"`    // shown under the picture
	Warning string `json:"warning,omitempty"` // shown over it
	Alt     string `json:"alt,omitempty"`     // the picture in words, for a screen reader
}
