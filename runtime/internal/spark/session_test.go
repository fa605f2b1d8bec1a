//go:build linux

package spark_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"mapwright/runtime/internal/job"
)

var onSpark = flag.Bool("spark", false, "run on a real Spark, which `make test-spark` installs")

const (
	socketVariable = "SPARK_TEST_SOCKET"
	// cluster has two executors of one core and 1 GiB each, in processes of their own.
	cluster = "local-cluster[2,1,1024]"
)

// realPath is the PATH that has the real spark-submit.
var realPath = os.Getenv("PATH")

// session is the process of the one session that the tests share.
var session *os.Process

// startSession builds the program and starts Spark.
func startSession(dir string) (stop func(), err error) {
	program = filepath.Join(dir, "mapwright")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "mapwright")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	socket := filepath.Join(dir, "session")
	submit := exec.Command("spark-submit", "--master", cluster, "--conf", "spark.ui.enabled=false",
		"testdata/session.py", socket)
	var messages bytes.Buffer
	submit.Stdout, submit.Stderr = &messages, &messages
	submit.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := submit.Start(); err != nil {
		return nil, err
	}
	session = submit.Process
	ended := make(chan error, 1)
	go func() { ended <- submit.Wait() }()
	for job.IsMissing(socket) {
		select {
		case err := <-ended:
			return nil, fmt.Errorf("spark-submit ended with %w: %s", err, &messages)
		case <-time.After(100 * time.Millisecond):
		}
	}
	return func() {
		_ = syscall.Kill(-session.Pid, syscall.SIGTERM)
		<-ended //nolint:errcheck // A process that was told to end reports that as an error.
	}, os.Setenv(socketVariable, socket)
}

func submitToSession(socket, script, folder string) error {
	connection, err := net.Dial("unix", socket)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(connection, "%s\t%s\n", script, folder); err != nil {
		return err
	}
	answer, err := io.ReadAll(connection)
	if err == nil && string(answer) != "done" {
		return errors.New(string(answer))
	}
	return err
}
