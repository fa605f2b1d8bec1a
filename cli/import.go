package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"mapwright/model/exchange"
	"mapwright/runtime"
)

// importReport is what an import did, as --json prints it.
type importReport struct {
	Mappings []savedImport `json:"mappings"`
	Notes    []string      `json:"notes,omitempty"`
	Errors   []string      `json:"errors,omitempty"`
}

type savedImport struct {
	*runtime.Imported
	// File is empty if the mapping was not written.
	File string `json:"file,omitempty"`
}

func importCommand() *cobra.Command {
	var dir string
	var asJSON bool
	command := &cobra.Command{
		Use:   "import EXPORT... --out DIR",
		Short: "Turn PowerCenter's XML exports into mappings",
		Long: "Import writes DIR/NAME.json for each mapping in the exports, and says whether it is ready, " +
			"needs data or needs work.\n" +
			"Give it the exports of the workflows and shared folders too. " +
			"It overwrites no file, and runs no command or SQL.",
		Example: "  mapwright import wf_orders.xml shared.xml --out mappings",
		Args: cobra.MatchAll(oneOrMorePaths("export"), func(*cobra.Command, []string) error {
			if dir == "" {
				return errors.New("name the folder for the mappings with --out")
			}
			return nil
		}),
		RunE: func(command *cobra.Command, paths []string) error {
			report := importInto(dir, paths)
			if asJSON {
				if err := printJSON(command.OutOrStdout(), report); err != nil {
					return err
				}
			} else {
				report.print(command.OutOrStdout(), dir)
			}
			for _, message := range report.Errors {
				fmt.Fprintln(command.ErrOrStderr(), "mapwright:", printable(message))
			}
			if report.Errors != nil {
				return errReported
			}
			return nil
		},
	}
	command.Flags().StringVar(&dir, "out", "", "write the mappings in `DIR`")
	command.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return command
}

func importInto(dir string, paths []string) importReport {
	imports, err := runtime.Import(paths...)
	report := importReport{Mappings: []savedImport{}, Notes: imports.Notes}
	var failures interface{ Unwrap() []error }
	if errors.As(err, &failures) {
		for _, failure := range failures.Unwrap() {
			report.Errors = append(report.Errors, failure.Error())
		}
	} else if imports.Mappings == nil {
		report.Errors = []string{
			"there is no mapping to import: export the mappings too, and give all the files together",
		}
	}
	for _, imported := range imports.Mappings {
		saved := savedImport{Imported: imported}
		if err := imported.Save(dir); err != nil {
			report.Errors = append(report.Errors, err.Error())
		} else {
			saved.File = imported.Path(dir)
		}
		report.Mappings = append(report.Mappings, saved)
	}
	return report
}

func (r importReport) print(out io.Writer, dir string) {
	const mostFindings = 12
	counts, written := map[exchange.Status]int{}, int64(0)
	for _, m := range r.Mappings {
		if m.File == "" {
			fmt.Fprintln(out, printable(m.Name)+": not written")
			continue
		}
		written++
		counts[m.Status]++
		fmt.Fprintf(out, "%s: %s\n", printable(m.Name), m.Status)
		for _, finding := range m.Findings[:min(len(m.Findings), mostFindings)] {
			fmt.Fprintf(out, "  %s: %s\n", finding.Label(), printable(finding.String()))
		}
		if more := len(m.Findings) - mostFindings; more > 0 {
			fmt.Fprintf(out, "  and %d more: see the mapping's note, and run \"mapwright check\"\n", more)
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintln(out, printable(note))
	}
	if written > 0 {
		fmt.Fprintf(out, "Wrote %s in %s: %d ready, %d needing data, %d needing work.\n",
			plural(written, "mapping"), printable(dir),
			counts[exchange.Ready], counts[exchange.NeedsData], counts[exchange.NeedsWork])
	}
	if counts[exchange.NeedsData] > 0 {
		fmt.Fprintln(out,
			"Give them their data in the designer, or to \"mapwright run\" with --source, --target, "+
				"--param and --param-file.")
	}
}
