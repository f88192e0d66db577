// Package relay passes messages by subject: within one process, and through NATS to any others.
// Delivery is in order, and at most once.
package relay

import (
	"slices"
	"sync"
)

// Relay delivers each message to the subscribers of its subject. The zero Relay serves one process.
type Relay struct {
	mu       sync.Mutex
	subjects map[string]*subject
	bridge   *bridge // to other processes, or nil
}

type subject struct {
	receivers []*func([]byte) // replaced and never changed, so delivery needs no lock
	unlink    func()          // from the bridge
}

// Publish delivers a message. This process's subscribers have it before Publish returns,
// so the caller must hold no lock that they take.
func (r *Relay) Publish(name string, message []byte) {
	r.deliver(name, message)
	if r.bridge != nil {
		r.bridge.publish(name, message)
	}
}

func (r *Relay) deliver(name string, message []byte) {
	var receivers []*func([]byte)
	r.mu.Lock()
	if s := r.subjects[name]; s != nil {
		receivers = s.receivers
	}
	r.mu.Unlock()
	for _, receive := range receivers {
		(*receive)(message)
	}
}

// Subscribe calls receive with each message of a subject, until cancel is called.
// Calls may overlap, and must neither block nor change the message.
func (r *Relay) Subscribe(name string, receive func(message []byte)) (cancel func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.subjects[name]
	if s == nil {
		s = &subject{unlink: func() {}}
		if r.bridge != nil {
			s.unlink = r.bridge.subscribe(name, func(message []byte) { r.deliver(name, message) })
		}
		if r.subjects == nil {
			r.subjects = map[string]*subject{}
		}
		r.subjects[name] = s
	}
	s.receivers = append(slices.Clone(s.receivers), &receive)
	return sync.OnceFunc(func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		s.receivers = slices.DeleteFunc(slices.Clone(s.receivers), func(other *func([]byte)) bool { return other == &receive })
		if len(s.receivers) == 0 {
			s.unlink()
			delete(r.subjects, name)
		}
	})
}

// Close ends the link to other processes.
func (r *Relay) Close() {
	if r.bridge != nil {
		r.bridge.conn.Close()
	}
}
