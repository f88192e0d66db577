package guide

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// checkBulk refuses text that would keep the parsers busy for minutes. Markdown's memory grows with
// lines times their depth or columns, and its time, like YAML's, with a paragraph's marks times its length.
func checkBulk(source string) error {
	number, marks, pairs := 0, 0, 0
	for line := range strings.Lines(source) {
		if number++; strings.Trim(line, " \t\n") == "" {
			marks = 0
		}
		for _, c := range line {
			if strings.ContainsRune("*_[]>,`", c) {
				marks++
			}
			pairs = min(pairs+marks, limits.GuidePairs+1)
		}
		var problem error
		switch text := strings.TrimLeft(line, " \t>*+-0123456789.)"); {
		case number > limits.GuideLines:
			problem = fmt.Errorf("the file has more than the limit of %d lines", limits.GuideLines)
		case len(line)-len(text) > limits.GuideIndent:
			problem = fmt.Errorf("this line is indented or nested past the limit of %d characters", limits.GuideIndent)
		case strings.Count(line, "|") > limits.GuideBars:
			problem = fmt.Errorf("this line has more than the limit of %d vertical bars", limits.GuideBars)
		case pairs > limits.GuidePairs:
			problem = errTooManyMarks
		}
		if problem != nil {
			return &lineError{number, problem}
		}
	}
	return nil
}

var errTooManyMarks = errors.New("the paragraphs up to here are too long, with too many marks such as * and [: divide them with blank lines")
