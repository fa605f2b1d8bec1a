package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mapwright/model"
	"mapwright/runtime"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check MAPPING...",
		Short: "List the problems in mappings, without reading their data",
		Long: "Check lists the problems in mappings, without reading their data. " +
			"The exit status is 1 if there is an error. Warnings do not change it.",
		Args: oneOrMorePaths("mapping"),
		RunE: func(command *cobra.Command, paths []string) error {
			var outcome error
			for _, path := range paths {
				if !check(command.ErrOrStderr(), path) {
					outcome = errReported
				}
			}
			return outcome
		},
	}
}

func check(out io.Writer, path string) (runnable bool) {
	m, err := openMapping(path)
	if err != nil {
		fmt.Fprintln(out, printable(err.Error()))
		return false
	}
	problems := runtime.Check(m)
	printProblems(out, path, problems)
	var errs int64
	for _, problem := range problems {
		if problem.Severity == model.Error {
			errs++
		}
	}
	if len(problems) == 0 {
		fmt.Fprintf(out, "%s: no problems\n", path)
	} else {
		fmt.Fprintf(out, "%s: %s, %s\n", path, plural(errs, "error"), plural(int64(len(problems))-errs, "warning"))
	}
	return errs == 0
}
