package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/pace"
	"github.com/hyperplane/hyperplane/session"
)

// arrival is when a page first had a step.
type arrival struct {
	step int
	at   time.Time
}

// measureClass times every step to every follower. A step that a follower skips has arrived with the next that it gets.
func measureClass(s *server, count int, play bool, length time.Duration) {
	secret := classroom.NewSecret()
	id, _, err := classroom.IDOf(secret)
	must(err)
	// The teacher is page 0.
	pages, arrivals, sizes := make([]*page, count+1), make([][]arrival, count+1), make([]int, count+1)
	var reading, seated sync.WaitGroup
	join := func(i, framesPerAck int, messages ...any) {
		pages[i], arrivals[i] = s.dial(), make([]arrival, 0, 2*length/pace.FrameEvery)
		for _, message := range messages {
			pages[i].send(message)
		}
		seated.Add(1)
		reading.Go(func() {
			pages[i].read(framesPerAck, func(bytes, _, step int) {
				if len(arrivals[i]) == 0 {
					seated.Done()
				}
				arrivals[i], sizes[i] = append(arrivals[i], arrival{step, time.Now()}), sizes[i]+bytes
			})
		})
	}
	join(0, 1, classroom.Request{Op: "present", Secret: secret, Lesson: "mlp"}, session.Command{Op: "open", Lesson: "mlp"})
	seated.Wait()
	empty := s.usage(true)
	for i := 1; i <= count; i++ {
		name := fmt.Sprintf("%016x", i)
		join(i, classroom.FramesPerAck, classroom.Request{Op: "follow", Class: id, Lesson: "mlp", Tab: name, Student: name})
	}
	seated.Wait()

	origins := teach(pages[0], play, length)
	time.Sleep(time.Second) // for the last step to arrive
	full := s.usage(false)
	for _, p := range pages {
		must(p.conn.Close())
	}
	reading.Wait()
	if play {
		origins = earliest(arrivals)
	}
	waits, missed, frames, bytes := delays(origins, arrivals[1:], sizes[1:])
	each := float64(count) * length.Seconds()
	fmt.Printf("%d followers: %.1f frames and %.0f KB a second each\n", count, float64(frames)/each, float64(bytes)/1000/each)
	fmt.Printf("From a step to a follower: %s; %d never arrived\n", spread(waits), missed)
	fmt.Printf("Memory, garbage included: %.1f KB a follower\n", float64(full.Held-empty.Held)/1000/float64(count))
}

// teach returns when each Step was sent, unless the teacher plays.
func teach(teacher *page, play bool, length time.Duration) (sent []arrival) {
	if play {
		teacher.send(session.Command{Op: "play"})
		time.Sleep(length)
		teacher.send(session.Command{Op: "pause"})
		return nil
	}
	ticker := time.NewTicker(pace.FrameEvery)
	defer ticker.Stop()
	for end := time.Now().Add(length); (<-ticker.C).Before(end); {
		sent = append(sent, arrival{len(sent) + 1, time.Now()})
		teacher.send(session.Command{Op: "step"})
	}
	return sent
}

// earliest returns when any page first had each step that the teacher was sent.
func earliest(arrivals [][]arrival) (origins []arrival) {
	first := map[int]time.Time{}
	for _, page := range arrivals {
		for _, a := range page {
			if known, ok := first[a.step]; !ok || a.at.Before(known) {
				first[a.step] = a.at
			}
		}
	}
	for _, a := range arrivals[0] {
		if a.step > 0 && (len(origins) == 0 || origins[len(origins)-1].step < a.step) {
			origins = append(origins, arrival{a.step, first[a.step]})
		}
	}
	return origins
}

func delays(origins []arrival, arrivals [][]arrival, sizes []int) (waits []time.Duration, missed, frames, bytes int) {
	for i, page := range arrivals {
		frames, bytes = frames+len(page)-1, bytes+sizes[i]
		for _, origin := range origins {
			for len(page) > 0 && page[0].step < origin.step {
				page = page[1:]
			}
			if len(page) == 0 {
				missed++
			} else {
				waits = append(waits, page[0].at.Sub(origin.at))
			}
		}
	}
	return waits, missed, frames, bytes
}
