// Command load measures a server under a class, or under many learners. It starts a server of
// its own in a second process, on loopback, and can be pointed at no other.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
)

const longestRun = time.Minute

func main() {
	followers := flag.Int("followers", 0, "students who follow one class")
	play := flag.Bool("play", false, "the class's teacher presses Play, and not Step 30 times a second")
	learners := flag.Int("learners", 0, "pages that each play the default network")
	flatOut := flag.Int("flat-out", 0, "further pages that train the largest network flat out")
	length := flag.Duration("for", 15*time.Second, "how long to measure")
	serving := flag.Bool("serve", false, "be the server; the tool passes this to itself")
	flag.Parse()
	log.SetFlags(0)
	if *serving {
		must(serve(os.Stdin, os.Stdout))
		return
	}
	pages := *followers + *learners + *flatOut
	if min(*followers, *learners, *flatOut) < 0 || pages == 0 || pages >= limits.Connections || *length <= 0 || *length > longestRun {
		log.Fatalf("give -followers or -learners: fewer than %d pages in all, for at most %s", limits.Connections, longestRun)
	}
	s := startServer()
	defer s.stop()
	before := s.atRest()
	if *followers > 0 {
		measureClass(s, *followers, *play, *length)
	}
	if *learners+*flatOut > 0 {
		measureLearners(s, *learners, *flatOut, *length)
	}
	after := s.atRest()
	fmt.Printf("Before and after: %d and %d goroutines, %.1f and %.1f MB of live heap\n",
		before.Goroutines, after.Goroutines, float64(before.Heap)/1e6, float64(after.Heap)/1e6)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// spread describes some waits.
func spread(waits []time.Duration) string {
	if len(waits) == 0 {
		return "none came"
	}
	slices.Sort(waits)
	at := func(share float64) float64 { return waits[int(share*float64(len(waits)-1))].Seconds() * 1000 }
	return fmt.Sprintf("median %.1f ms, p99 %.1f ms, worst %.1f ms, of %d", at(0.5), at(0.99), at(1), len(waits))
}
