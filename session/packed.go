package session

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"io"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
)

// attachedParameter holds a whole file in a link. It is there only if the user asked for that.
const attachedParameter = "attached"

var errTooLongForLink = fmt.Errorf("this file does not fit the %d characters that a link has for one: share the run file instead",
	limits.LinkFileBytes)

// pack writes a file as it stands in a link.
func pack(f *player.File) (string, error) {
	var packed bytes.Buffer
	// No table shrinks a hundredfold, so there is no need to try a large one.
	if len(f.Bytes) < 100*limits.LinkFileBytes {
		w, _ := flate.NewWriter(&packed, flate.BestCompression) // fails only on a bad level
		_, _ = w.Write(f.Bytes)                                 // a buffer takes everything
		_ = w.Close()
	}
	text := base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if text == "" || len(text) > limits.LinkFileBytes {
		return "", errTooLongForLink
	}
	return text, nil
}

func unpack(text string) (*player.File, error) {
	if len(text) > limits.LinkFileBytes {
		return nil, errTooLongForLink
	}
	packed, decodeErr := base64.RawURLEncoding.DecodeString(text)
	content, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), 100*limits.LinkFileBytes))
	if decodeErr != nil || err != nil {
		return nil, errors.New("the file in this link is damaged: the address may have been cut short")
	}
	return player.NewFile("the file in the link", content), nil
}
