//go:build unix

package main

import (
	"bufio"
	"io"
	"path/filepath"
	"testing"

	"github.com/doctora/doctora/internal/cli/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

func TestCtrlCEndsAWaitForTheModel(t *testing.T) {
	dir := t.TempDir()
	clitest.New(t, dir, "-model", "slow").Interrupt(t, clitest.Stall(t, filepath.Join(dir, "slow")))
}

func TestALineIsAnsweredAndCtrlCEndsTheWaitForTheNext(t *testing.T) {
	run := clitest.New(t, ".", "-model", versionOne, "-text-language", "de")
	in, err := run.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := run.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	run.Interrupt(t, func() {
		if _, err := io.WriteString(in, "in\n"); err != nil {
			t.Fatal(err)
		}
		if line, err := bufio.NewReader(out).ReadString('\n'); line != "in#de# </s>\n" {
			t.Errorf("the answer is %q, %v", line, err)
		}
	})
}
