package spark

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// runAsGroup runs spark-submit so that it ends, with all that it has started, if the run is cancelled or killed.
func runAsGroup(command *exec.Cmd) error {
	// The signal for the parent's death comes when the thread that started the process ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	command.WaitDelay = 10 * time.Second
	err := command.Run()
	if err != nil && command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // It fails if nothing is left.
	}
	return err
}
