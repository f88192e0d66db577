package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/pace"
)

// A message somewhat too large is read past and answered, and the run survives. One past mostRead ends the connection.
// The proxy in docs/hosting.md has the same figure.
const mostRead = 128 << 20

var (
	errTooLarge = fmt.Errorf("the message or file is larger than the limit of %d MB", limits.MessageBytes>>20)
	errFull     = fmt.Errorf("the server is at its limit of %d GB for everyone's files: try a smaller one, or try later", limits.HeldBytes>>30)
)

// claim is one holder's part of the bytes that all connections together may hold.
type claim struct {
	pool  *atomic.Int64
	bytes int
	start [16]byte // of the message being read
}

// set changes the claim, and returns the total of all claims.
func (c *claim) set(bytes int) int64 {
	change := bytes - c.bytes
	c.bytes = bytes
	return c.pool.Add(int64(change))
}

// reserve raises the claim to so many bytes, if there is room.
func (c *claim) reserve(bytes int) error {
	if before := c.bytes; bytes > before && c.set(bytes) > limits.HeldBytes {
		c.set(before)
		return errFull
	}
	return nil
}

// next returns a message or its refusal, and false if the connection has failed.
func (c *claim) next(r io.Reader) (incoming, bool) {
	message, err := c.read(r)
	return incoming{message, err}, err == nil || errors.Is(err, errTooLarge) || errors.Is(err, errFull)
}

// read reads a message while there is room for it. There is always room for a short one.
func (c *claim) read(r io.Reader) ([]byte, error) {
	const piece = 64 << 10
	// Nearly every message is an acknowledgement, for which a buffer would be all garbage.
	n, err := io.ReadFull(r, c.start[:])
	if string(c.start[:n]) == pace.Ack && errors.Is(err, io.ErrUnexpectedEOF) {
		return []byte(pace.Ack), nil
	}
	message := bytes.NewBuffer(slices.Clone(c.start[:n]))
	for {
		_, err := io.CopyN(message, r, piece)
		switch {
		case message.Len() > limits.MessageBytes:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return message.Bytes(), nil
		case err != nil:
			return nil, err
		case c.set(message.Len()) > limits.HeldBytes:
			return nil, errFull
		}
	}
}
