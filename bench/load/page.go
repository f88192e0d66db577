package main

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/pace"
)

// page is the socket of a browser that draws every frame at once.
type page struct {
	conn    *websocket.Conn
	writing sync.Mutex
}

func (s *server) dial() *page {
	dialer := websocket.Dialer{ReadBufferSize: 8192}
	conn, response, err := dialer.Dial("ws://"+s.address+"/socket", nil)
	must(err)
	must(response.Body.Close())
	return &page{conn: conn}
}

func (p *page) write(message []byte) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_ = p.conn.WriteMessage(websocket.TextMessage, message) // its reader notices a closed socket
}

func (p *page) send(message any) {
	text, err := json.Marshal(message)
	must(err)
	if _, ok := message.(classroom.Request); ok {
		text = append([]byte(classroom.Prefix), text...)
	}
	p.write(text)
}

// read calls seen with the size and status of each frame that has one, until the socket closes.
func (p *page) read(framesPerAck int, seen func(bytes, seq, step int)) {
	var frame bytes.Buffer
	for frames := 1; ; frames++ {
		_, reader, err := p.conn.NextReader()
		if frame.Reset(); err == nil {
			_, err = frame.ReadFrom(reader)
		}
		if err != nil {
			return
		}
		// A status is too short to be deflated, and decoding whole frames would take the server's cores.
		if _, status, ok := bytes.Cut(frame.Bytes(), []byte(`["status",{"seq":`)); ok {
			_, step, _ := bytes.Cut(status, []byte(`"step":`))
			seen(frame.Len(), leadingNumber(status), leadingNumber(step))
		}
		if frames%framesPerAck == 0 {
			p.write([]byte(pace.Ack))
		}
	}
}

func leadingNumber(text []byte) (n int) {
	for _, digit := range text {
		if digit < '0' || digit > '9' {
			break
		}
		n = 10*n + int(digit-'0')
	}
	return n
}
