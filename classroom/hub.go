// Package classroom lets a class follow one teacher's session.
//
// The teacher's [Presenter] publishes each picture, already encoded, through a relay. Every process
// with students keeps a room that mirrors it, and reports back who is there and what they have done.
// Nothing outlives the pages: each sends what it holds again when it reconnects.
package classroom

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/relay"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/view"
)

const (
	// pulse is how often presenters and rooms show each other that they are alive.
	pulse = time.Second
	// silence is how long one may be unheard before it counts as gone.
	silence = 4 * pulse
	// beatEvery is how often a page gets a frame, at the least.
	beatEvery = 5 * time.Second
)

// Hub is one process's part in every class.
type Hub struct {
	relay     *relay.Relay
	lesson    func(slug string) *player.Lesson
	directory *directory

	mu    sync.Mutex
	rooms map[string]*room // by class id
}

// NewHub returns a hub that serves the lessons which lesson finds.
func NewHub(r *relay.Relay, lesson func(slug string) *player.Lesson) *Hub {
	h := &Hub{relay: r, lesson: lesson, directory: &directory{byID: map[string]*listing{}}, rooms: map[string]*room{}}
	subscribe(r, announcements, h.directory.note)
	return h
}

// These are the subjects of the relay, and then their messages.
const announcements = "classes"

func updatesOf(id string) string { return "class." + id + ".updates" }
func reportsOf(id string) string { return "class." + id + ".reports" }

// announcement tells every process that a class is on.
type announcement struct {
	ID, Lesson string
	Teacher    string // the network that the teacher is on
	Ended      bool
}

// update goes from a presenter to its rooms.
type update struct {
	Term    int64
	Seq     int // a room that misses one asks for the whole picture
	Whole   bool
	News    News
	Pointer *Pointer
	Records []view.Record
	Copy    *runCopy
}

// runCopy is the teacher's step, for students to take.
type runCopy struct {
	Open               *session.Command // nil if it may not be taken
	FileHash, FileName string
	File               []byte // unless every room that asked has it
}

// report goes from a room to its presenter.
type report struct {
	Room           uint64
	Here, Branched int
	Work           map[string]Work // by student
	WantsWhole     bool
	WantsCopy      bool
	HasFile        string
}

func publish(r *relay.Relay, subject string, message any) {
	text, err := json.Marshal(message)
	if err != nil {
		panic(err) // every number in a message came from JSON, or was checked
	}
	r.Publish(subject, text)
}

func subscribe[T any](r *relay.Relay, subject string, receive func(T)) (cancel func()) {
	return r.Subscribe(subject, func(text []byte) {
		var message T
		if json.Unmarshal(text, &message) == nil {
			receive(message)
		}
	})
}

// signal wakes the reader of a channel with room for one, without ever waiting for it.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func beat() int64 { return time.Now().UnixNano() / int64(beatEvery) }
