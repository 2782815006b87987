//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/doctora/doctora/internal/cli/clitest"
	"github.com/doctora/doctora/internal/model/modeltest"
)

func TestTheTextForBLEUMayComeThroughAPipe(t *testing.T) {
	stdout, stderr, err := clitest.New(t, folder(t), "-model", modeltest.Folder(t, modeltest.Marian), "-set", "set.csv", "-threads", "1",
		"-beams", "1", "-recipes", "ft", "-hold-out", "half", "-bleu-source", "/dev/stdin", "-bleu-ref", "set.csv").Given("a\nb\nc\n")
	if err != nil || !strings.Contains(stdout, "BLEU on 3 lines") {
		t.Errorf("got %v, %q and %q", err, stderr, stdout)
	}
}
