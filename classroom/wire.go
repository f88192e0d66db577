package classroom

// Prefix starts a message from a page that holds a [Request], and not a session's command.
const Prefix = "class "

// FramesPerAck is how many frames a follower acknowledges at a time, since reading costs a server as much as writing.
const FramesPerAck = 4

// Request is one message from a page to its class. A connection's first gives it its role: present, follow or branch.
type Request struct {
	Op string `json:"op"`

	// present
	Secret string `json:"secret,omitempty"`
	Term   int64  `json:"term,omitempty"` // the page's clock: of two pages with one secret, the later presents
	Task   *Task  `json:"task,omitempty"`

	// present, follow and branch
	Lesson string `json:"lesson,omitempty"` // of the page
	File   string `json:"file,omitempty"`   // the hash of the file that students may see, or that a branch needs

	// follow and branch
	Class   string `json:"class,omitempty"`
	Tab     string `json:"tab,omitempty"`     // random, so that a page that reconnects is counted once
	Student string `json:"student,omitempty"` // random, so that a browser answers once
	Fresh   bool   `json:"fresh,omitempty"`   // the branch starts from the teacher's step
	Round   int64  `json:"round,omitempty"`   // in which the branch began; it can meet only that round's goal

	// answer; and with follow and branch, what the student did before a reconnection
	Work *Work `json:"work,omitempty"`

	// point
	Pointer *Pointer `json:"pointer,omitempty"`
}

// Phase is what a class is doing.
type Phase string

// The phases.
const (
	Following Phase = "following"
	Released  Phase = "released"
	Asking    Phase = "asking"
	Revealed  Phase = "revealed"
)

// Task is what the teacher has set the class. The teacher's page keeps it, and sends it again when it reconnects.
type Task struct {
	Phase Phase `json:"phase"`
	// Round changes whenever the teacher asks, releases or calls back.
	Round int64 `json:"round"`
	// The question or the goal is in this part, counted from 1.
	Lesson string `json:"lesson"`
	Part   int    `json:"part"`
	Ask    int    `json:"ask"`
	// Disclosed is set once the reveal has played, so that the truth may be told.
	Disclosed bool `json:"disclosed,omitempty"`
}

// Work is what one student has done in a round.
type Work struct {
	Round int64 `json:"round"`
	// Answer is the index of a choice, a number, or two points of a line.
	Answer []float64 `json:"answer,omitempty"`
	Met    bool      `json:"met,omitempty"`
	Count  int       `json:"count,omitempty"` // of changes of mind, so that the last one stands
}

// Pointer is where the teacher points, and how the pictures are turned.
type Pointer struct {
	Panel string `json:"panel,omitempty"`
	// At means something only to pages: see static/js/class/pointer.js.
	At    []float64 `json:"at,omitempty"`
	Looks []Look    `json:"looks,omitempty"`
}

// Look is what a page, and not its run, knows of a picture.
type Look struct {
	Panel    string  `json:"panel"`
	Selected int     `json:"selected"`
	Turn     float64 `json:"turn,omitempty"`
	Tilt     float64 `json:"tilt,omitempty"`
}

// News is what every page in a class is told.
type News struct {
	Lesson   string    `json:"lesson"` // that the teacher shows; empty until the teacher is heard
	Task     Task      `json:"task"`
	GoalHTML string    `json:"goalHTML,omitempty"`
	Question *Question `json:"question,omitempty"`
	Truth    *Truth    `json:"truth,omitempty"`
	Withheld bool      `json:"withheld,omitempty"` // the teacher's run has a file that students may not see
	Away     bool      `json:"away,omitempty"`
	Ended    bool      `json:"ended,omitempty"`
	Refusal  string    `json:"refusal,omitempty"` // why the page has no place in the class, with Ended
}

// Question is all that a student may know before answering.
type Question struct {
	Kind        string   `json:"kind"` // choice, number or boundary
	HTML        string   `json:"html"`
	ChoicesHTML []string `json:"choicesHTML,omitempty"`
	Panel       string   `json:"panel,omitempty"`
}

// Truth settles a question. A choice's index or a number is right from Low to High.
type Truth struct {
	Low         float64 `json:"low"`
	High        float64 `json:"high"`
	Near        bool    `json:"near,omitempty"` // a number need not be exact
	Text        string  `json:"text,omitempty"`
	ExplainHTML string  `json:"explainHTML"`
}

// Desk is what only the teacher is told.
type Desk struct {
	Here     int     `json:"here"`
	Branched int     `json:"branched"`
	Met      int     `json:"met"`
	Totals   *Totals `json:"totals,omitempty"`
	File     string  `json:"file"`               // the hash of the file that students may see
	Replaced bool    `json:"replaced,omitempty"` // by a later page with the same secret
}

// Totals are the answers to a question. They hold nothing of the truth until that is revealed.
type Totals struct {
	Answered int         `json:"answered"`
	Bars     []Bar       `json:"bars,omitempty"`
	Lines    [][]float64 `json:"lines,omitempty"` // two points of each
	Summary  string      `json:"summary,omitempty"`
	CSV      string      `json:"csv"` // a header, and then the totals
}

// Bar is one bar of a histogram.
type Bar struct {
	HTML  string `json:"html"`
	Count int    `json:"count"`
	Right bool   `json:"right,omitempty"`
	Wrong int    `json:"wrong,omitempty"` // of the answers in a right range
}

// Offer is a question of the lesson that the teacher can ask.
type Offer struct {
	Value    string   `json:"value"` // for the command "ask"
	Part     int      `json:"part"`
	Question Question `json:"question"`
}

// ClassPinned is what a class adds to the values that belong to no panel.
type ClassPinned struct {
	News    *News    `json:"news,omitempty"`
	Beat    int64    `json:"beat,omitempty"` // changes every few seconds, so that a page notices a dead connection
	Pointer *Pointer `json:"pointer,omitempty"`
	Work    *Work    `json:"work,omitempty"` // a student's own, once it is taken
	Desk    *Desk    `json:"desk,omitempty"`
	Offers  []Offer  `json:"offers,omitempty"`
}
