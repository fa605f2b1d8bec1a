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
		Short: "List every problem of mappings, without opening their data",
		Long:  "Check lists every problem of mappings, without opening their data. It exits with 1 for an error, but not for a warning.",
		Args:  some("mapping"),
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
