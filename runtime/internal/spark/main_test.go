//go:build linux

package spark_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// TestMain puts this program on the PATH as spark-submit.
//
// By default it then runs the jobs itself, as [standIn]. With -spark it hands them to one real session of Spark.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "spark-submit" {
		if err := submit(os.Args[1:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	flag.Parse()
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func submit(arguments []string) error {
	script, folder := arguments[len(arguments)-2], arguments[len(arguments)-1]
	if arguments[1] == echoingMaster {
		return fmt.Errorf("%q %q", arguments[:len(arguments)-2], os.Environ())
	}
	if socket := os.Getenv(socketVariable); socket != "" {
		return submitToSession(socket, script, folder)
	}
	return standIn(folder, arguments[1])
}

// program is the one that the tasks run.
var program string

func runTests(m *testing.M) (err error) {
	bin, err := os.MkdirTemp("", "mapwright-spark-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(bin)) }()
	if program, err = os.Executable(); err != nil {
		return err
	}
	if err := os.Symlink(program, filepath.Join(bin, "spark-submit")); err != nil {
		return err
	}
	if *onSpark {
		stop, err := startSession(bin)
		if err != nil {
			return err
		}
		defer stop()
	}
	if err := os.Setenv("PATH", bin+":"+os.Getenv("PATH")); err != nil {
		return err
	}
	if m.Run() != 0 {
		return errors.New("the tests failed")
	}
	return nil
}
