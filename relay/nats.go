package relay

import (
	"encoding/binary"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	prefix = "hyperplane."
	// pieceBytes is well under the 1 MB that a NATS server accepts unless it is told otherwise.
	pieceBytes = 512 << 10
)

// header starts each piece of a message.
type header struct {
	Sender       uint64
	Piece, Total uint16
}

// bridge carries messages to and from a NATS server.
type bridge struct {
	conn   *nats.Conn
	log    *slog.Logger
	sender uint64
	long   sync.Mutex // keeps the pieces of two long messages apart
}

// ThroughNATS returns a relay that also reaches every other process on the NATS servers at some
// addresses, which commas part. It fails if none answers now; later it reconnects by itself.
func ThroughNATS(addresses string, log *slog.Logger) (*Relay, error) {
	conn, err := nats.Connect(addresses, nats.Name("hyperplane"), nats.NoEcho(),
		nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond), nats.PingInterval(5*time.Second),
		nats.ReconnectBufSize(-1),          // a frame that could not be sent is stale by the time that it can be
		nats.FlusherTimeout(2*time.Second), // a stalled NATS must not stall the students of this process
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("lost NATS", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS", "error", err) }),
	)
	if err != nil {
		return nil, err
	}
	return &Relay{bridge: &bridge{conn: conn, log: log, sender: rand.Uint64()}}, nil
}

func (b *bridge) publish(name string, message []byte) {
	pieces := slices.Collect(slices.Chunk(message, pieceBytes))
	if len(pieces) > 1 {
		b.long.Lock()
		defer b.long.Unlock()
	}
	for i, piece := range pieces {
		data, _ := binary.Append(nil, binary.BigEndian, header{b.sender, uint16(i), uint16(len(pieces))}) // it has a fixed size
		if err := b.conn.Publish(prefix+name, append(data, piece...)); err != nil {
			if b.conn.IsConnected() {
				b.log.Warn("publishing to NATS", "error", err)
			}
			return
		}
	}
}

func (b *bridge) subscribe(name string, receive func([]byte)) (cancel func()) {
	partial := map[uint64][]byte{} // by sender; one goroutine calls the handler
	subscription, err := b.conn.Subscribe(prefix+name, func(m *nats.Msg) {
		var h header
		size, err := binary.Decode(m.Data, binary.BigEndian, &h)
		if err != nil {
			return
		}
		if h.Total == 1 {
			receive(m.Data[size:])
			return
		}
		before := partial[h.Sender]
		if delete(partial, h.Sender); h.Piece == 0 {
			before = nil
		}
		switch {
		case len(before) != int(h.Piece)*pieceBytes: // a piece was lost
		case h.Piece+1 < h.Total:
			partial[h.Sender] = append(before, m.Data[size:]...)
		default:
			receive(append(before, m.Data[size:]...))
		}
	})
	if err != nil {
		b.log.Warn("subscribing to NATS", "error", err)
		return func() {}
	}
	return func() { _ = subscription.Unsubscribe() } // which fails only once the connection is closed
}
