package classroom

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// A class's id is a hash of its teacher's secret, and its code is a few letters of the id. So a
// class needs no record on any server: whoever has the secret can start it again, and nobody else can.

const (
	// CodeLetters has no vowel, so that no code is a word, and nothing that is read as something else.
	CodeLetters = "BCDFGHJKMNPQRSTVWXZ23456789"
	// CodeLength gives 387 million codes.
	CodeLength = 6
)

var (
	// hashRounds makes it slow to search for another secret with the same code. Only fuzzing changes it.
	hashRounds = 50_000

	secretPattern = regexp.MustCompile(`^(\d{1,12})-[A-Z2-7]{26,52}$`)
	idPattern     = regexp.MustCompile(`^[0-9a-f]{64}$`)

	errBadSecret = errors.New("this is not the secret of a class")
	errExpired   = fmt.Errorf("this class has expired: a class lasts %.0f hours", limits.ClassLife.Hours())
)

// NewSecret returns the secret of a new class. It holds the time, which therefore cannot change without the code.
func NewSecret() string { return strconv.FormatInt(time.Now().Unix(), 10) + "-" + rand.Text() }

// IDOf returns the id of the class with a secret, and when that class expires.
func IDOf(secret string) (id string, expires time.Time, err error) {
	match := secretPattern.FindStringSubmatch(secret)
	if match == nil {
		return "", expires, errBadSecret
	}
	seconds, _ := strconv.ParseInt(match[1], 10, 64) // it is all digits
	began := time.Unix(seconds, 0)
	if time.Until(began) > time.Hour { // more than servers' clocks differ
		return "", expires, errBadSecret
	}
	if expires = began.Add(limits.ClassLife); time.Now().After(expires) {
		return "", expires, errExpired
	}
	sum, err := pbkdf2.Key(sha256.New, secret, []byte("hyperplane class"), hashRounds, sha256.Size)
	return hex.EncodeToString(sum), expires, err
}

// CodeOf returns the code of the class with an id, or "" if that is not an id.
func CodeOf(id string) string {
	if !idPattern.MatchString(id) {
		return ""
	}
	number, _ := strconv.ParseUint(id[:16], 16, 64) // the pattern holds
	code := make([]byte, CodeLength)
	for i := range code {
		code[i], number = CodeLetters[number%uint64(len(CodeLetters))], number/uint64(len(CodeLetters))
	}
	return string(code)
}

// TidyCode returns a code as it was meant: in capitals, without spaces or dashes.
func TidyCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
}
