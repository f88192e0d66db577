package classroom

import (
	"context"
	"time"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
)

func (r *room) takeCopy(c *runCopy) {
	if c.File != nil && (r.file == nil || r.file.Hash != c.FileHash) {
		r.file = player.NewFile(c.FileName, c.File)
	}
	if c.FileHash == "" {
		r.file = nil
	} else if r.file == nil || r.file.Hash != c.FileHash {
		return // it was for another room, which has the file
	}
	if r.open = c.Open; r.awaiting != nil {
		close(r.awaiting)
		r.awaiting = nil
	}
}

// copy returns the teacher's step and its file, or nil if they do not come.
func (r *room) copy(ctx context.Context) (*session.Command, *player.File) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open == nil && !r.news.Away && !r.news.Ended {
		if r.awaiting == nil {
			r.awaiting = make(chan struct{})
			signal(r.wanting)
		}
		arrived := r.awaiting
		r.mu.Unlock()
		select {
		case <-arrived:
		case <-time.After(silence):
		case <-ctx.Done():
		}
		r.mu.Lock()
	}
	return r.open, r.file
}
