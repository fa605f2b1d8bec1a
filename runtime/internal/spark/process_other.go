//go:build !linux

package spark

import (
	"os"
	"os/exec"
	"time"
)

func runAsGroup(command *exec.Cmd) error {
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 10*time.Second
	return command.Run()
}
