package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hyperplane/hyperplane/session"
)

const (
	largestNetwork = "hidden=64,64,64,64,64,64,64,64&count=2000&speed=max&autoplay=on"
	stepEvery      = 25 * time.Millisecond
)

type learner struct {
	*page
	frames, step atomic.Int64
	answered     chan int // the number of the last command obeyed
}

// measureLearners has the learners take turns to press Step, and then Play again.
func measureLearners(s *server, count, flatOut int, length time.Duration) {
	var reading sync.WaitGroup
	all := make([]*learner, count+flatOut)
	for i := range all {
		l, query := &learner{page: s.dial(), answered: make(chan int, 1)}, fmt.Sprintf("autoplay=on&seed=%d", i+1)
		if all[i] = l; i >= count {
			query = largestNetwork
		}
		l.send(session.Command{Op: "open", Lesson: "mlp", Query: query, Seq: 1})
		reading.Go(func() {
			last := 0
			l.read(1, func(_, seq, step int) {
				l.frames.Add(1)
				if l.step.Store(int64(step)); seq > last && seq%2 == 1 {
					l.answered <- seq
				}
				last = seq
			})
		})
		<-l.answered
	}
	time.Sleep(2 * time.Second) // to settle
	steps := make([]int64, len(all))
	for i, l := range all {
		l.frames.Store(0)
		steps[i] = -l.step.Load()
	}
	began := time.Now()
	waits := pressStep(all[:count], length)
	seconds, rates := time.Since(began).Seconds(), make([]float64, count)
	for i, l := range all {
		if steps[i] += l.step.Load(); i < count {
			rates[i] = float64(l.frames.Load()) / seconds
		}
	}
	newcomer := s.status("/lessons/mlp")
	for _, l := range all {
		must(l.conn.Close())
	}
	reading.Wait()
	if slices.Sort(rates); count > 0 {
		fmt.Printf("%d learners: slowest %.1f frames a second, median %.1f; slowest %.1f epochs a second\n",
			count, rates[0], rates[count/2], float64(slices.Min(steps[:count]))/seconds)
		fmt.Printf("From Step to its frame: %s\n", spread(waits))
	}
	if flatOut > 0 {
		fmt.Printf("%d flat out: slowest %.2f epochs a second\n", flatOut, float64(slices.Min(steps[count:]))/seconds)
	}
	fmt.Println("A newcomer's page:", newcomer)
}

func pressStep(learners []*learner, length time.Duration) (waits []time.Duration) {
	var pressing sync.WaitGroup
	var mu sync.Mutex
	end := time.Now().Add(length)
	for i, l := range learners {
		pressing.Go(func() {
			at := end.Add(time.Duration(i)*stepEvery - length)
			for seq := 3; at.Before(end); seq, at = seq+2, at.Add(time.Duration(len(learners))*stepEvery) {
				time.Sleep(time.Until(at))
				sent := time.Now()
				l.send(session.Command{Op: "step", Seq: seq})
				<-l.answered
				wait := time.Since(sent)
				l.send(session.Command{Op: "play", Seq: seq + 1})
				mu.Lock()
				waits = append(waits, wait)
				mu.Unlock()
			}
		})
	}
	pressing.Wait()
	time.Sleep(time.Until(end))
	return waits
}

func (s *server) status(path string) string {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, "http://"+s.address+path, http.NoBody)
	must(err)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	must(err)
	must(response.Body.Close())
	return response.Status
}
