package session

import (
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// Command is one message from a page. Op says which of the other fields it uses.
type Command struct {
	Op  string `json:"op"`
	Seq int    `json:"seq,omitempty"` // comes back in Status, once the command has been obeyed

	// open, and with Query alone, preview and use
	Lesson   string           `json:"lesson,omitempty"`
	Query    string           `json:"query,omitempty"`
	Snapshot *player.Snapshot `json:"snapshot,omitempty"`
	Horizon  int              `json:"horizon,omitempty"`
	Playing  *bool            `json:"playing,omitempty"` // in place of the query's autoplay

	// seek
	Step int `json:"step,omitempty"`

	// file, with Name
	Content []byte `json:"content,omitempty"`

	// set; with Value alone, part, load and share; with Name alone, export
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
	Hold  bool   `json:"hold,omitempty"` // more of the same drag will follow
}

// Status is where a run is. It changes with every step.
type Status struct {
	Seq     int    `json:"seq"`
	Step    int    `json:"step"`
	Horizon int    `json:"horizon"`
	Label   string `json:"label"`
	Playing bool   `json:"playing,omitempty"`
	Done    bool   `json:"done,omitempty"`
	// Target is set while the run is replayed on the way to that step. The panels wait until it arrives.
	Target *int `json:"target,omitempty"`
	// Glide is how many milliseconds the page should take to animate to this step.
	Glide   int      `json:"glide"`
	Met     bool     `json:"met,omitempty"` // the part's goal
	Trouble *Trouble `json:"trouble,omitempty"`
}

// Trouble says why a run has stopped, and what might help.
type Trouble struct {
	Text string `json:"text"`
	// Offer labels a button that resets the run and sets Control to Value.
	Offer   string `json:"offer,omitempty"`
	Control string `json:"control,omitempty"`
	Value   string `json:"value,omitempty"`
}

// Setup is what a run is. It changes only with an edit.
type Setup struct {
	Part int `json:"part"` // counted from 1
	// Query and Edits, with a step, make the run's address.
	Query    string `json:"query"`
	Edits    string `json:"edits"`
	EditsFit bool   `json:"editsFit"`
	// LinkSteps is the last step that an address may name, and PartStep the step that it means if it names none.
	LinkSteps int                      `json:"linkSteps"`
	PartStep  int                      `json:"partStep"`
	EditSteps []int                    `json:"editSteps"`
	Hidden    []string                 `json:"hidden"`   // controls that do not apply
	Drawn     []string                 `json:"drawn"`    // the panels that could be shown
	Training  []string                 `json:"training"` // the settings on which the numbers depend
	Menus     map[string][]view.Option `json:"menus"`
	// The hash and name of the user's file, if the run has one, and whether Query holds its content.
	File     string `json:"file,omitempty"`
	FileName string `json:"fileName,omitempty"`
	Shared   bool   `json:"shared,omitempty"`
	// Supplied is set if the file is a table that comes with the lesson.
	Supplied bool `json:"supplied,omitempty"`
}

// Answer settles a part's question.
type Answer struct {
	Choice      int    `json:"choice"`
	ExplainHTML string `json:"explainHTML"`
}

// Reply is the text that one command gave rise to: an error, or a file.
type Reply struct {
	Seq  int    `json:"seq"`
	Text string `json:"text"`
	// Of a file:
	Name  string `json:"name,omitempty"`
	Hash  string `json:"hash,omitempty"`
	Opens string `json:"opens,omitempty"` // the lesson to go to with it, and its query
}

// Preview says how a table is read, and what a choice of columns makes of it.
type Preview struct {
	Seq        int             `json:"seq"`
	Name       string          `json:"name"`
	Rows       int             `json:"rows"`
	Notes      []string        `json:"notes"`
	Columns    []PreviewColumn `json:"columns"`
	Target     int             `json:"target"` // counted from 1
	Regression bool            `json:"regression"`
	// Either the choice has a Problem, or it gives these:
	Problem string   `json:"problem,omitempty"`
	LeftOut int      `json:"leftOut"`
	Inputs  int      `json:"inputs"`
	Classes []string `json:"classes,omitempty"`
}

// PreviewColumn is one column of a [Preview].
type PreviewColumn struct {
	Name       string   `json:"name"`
	Kind       string   `json:"kind"`
	Missing    int      `json:"missing"`
	Sample     []string `json:"sample"`
	Identifier bool     `json:"identifier,omitempty"`
	Usable     bool     `json:"usable,omitempty"`
	Input      bool     `json:"input,omitempty"`
}

// Pinned is everything in a message that belongs to no panel.
type Pinned struct {
	Status   *Status           `json:"status"`
	Setup    *Setup            `json:"setup"`
	Values   map[string]string `json:"values"` // for each control
	Ticks    []int             `json:"ticks"`  // the notable steps
	Answer   *Answer           `json:"answer"`
	Problem  *Reply            `json:"problem"`
	File     *Reply            `json:"file"`
	Received *Reply            `json:"received"` // the file that the page sent last
	Need     string            `json:"need"`     // the hash of the file that "open" is waiting for
	Preview  *Preview          `json:"preview"`
	Snapshot *player.Snapshot  `json:"snapshot"` // to reconnect from
}
