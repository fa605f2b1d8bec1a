package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"mapwright/model"
	"mapwright/model/exchange"
	doc "mapwright/model/workflow"
	"mapwright/runtime"
	"mapwright/runtime/versions"
)

func exportCommand() *cobra.Command {
	var bases []string
	var out string
	command := &cobra.Command{
		Use:   "export JOB... --base ORIGINAL.xml --out NEW.xml",
		Short: "Write a PowerCenter export again, with the changes that were made here",
		Long: "Export writes the original export again, with the mappings' changes. All else stays byte for byte.\n" +
			"A workflow stands for the mappings that it runs.\n" +
			"If PowerCenter cannot hold a change, export names it and writes nothing.",
		Example: "  mapwright export mappings/m_orders.json --base wf_orders.xml --out wf_orders_changed.xml",
		Args: cobra.MatchAll(oneOrMorePaths("mapping"), func(*cobra.Command, []string) error {
			if bases == nil || out == "" {
				return errors.New("name the original export with --base, and the new file with --out")
			}
			return nil
		}),
		RunE: func(command *cobra.Command, paths []string) error {
			if err := checkReportPath("--out", out, slices.Concat(paths, bases)); err != nil {
				return err
			}
			original, err := versions.ReadOriginal(bases...)
			if err != nil {
				return err
			}
			files, err := filesToExport(command, paths, original)
			if err != nil {
				return err
			}
			mappings, err := mappingsToExport(files)
			if err != nil {
				return err
			}
			exported, err := runtime.Export(bases, mappings...)
			if err != nil {
				return err
			}
			if err := writeReport(out, exported.Data); err != nil {
				return err
			}
			var differences []versions.Difference
			for i, m := range exported.Mappings {
				if len(m.Changes) > 0 {
					differences = append(differences, versions.Difference{Job: mappings[i].Name, Changes: m.Changes})
				}
			}
			printDifferences(command.OutOrStdout(), differences)
			if exported.AlsoChanged != nil {
				fmt.Fprintf(command.OutOrStdout(), "These mappings share what has changed, so they change too: %s.\n",
					oneLine(exchange.ListNames(exported.AlsoChanged)))
			}
			if names := original.LeftOut(versions.Version{Path: files[0]}, mappings); names != nil {
				fmt.Fprintf(command.OutOrStdout(), "Changed too, but not included: %s. To get one file with all the "+
					"changes, name them too, or a workflow that runs them all.\n", oneLine(exchange.ListNames(names)))
			}
			fmt.Fprintf(command.OutOrStdout(), "Wrote %s.\n", oneLine(out))
			return nil
		},
	}
	command.Flags().StringArrayVar(&bases, "base", nil,
		"the export `FILE` that the mappings came from; repeat it for the exports of shared folders")
	command.Flags().StringVar(&out, "out", "", "write the new export to `FILE`")
	return command
}

// filesToExport puts the files of its mappings in the place of each workflow. A changed workflow is only left out if
// other files are named too, as *.json names them.
func filesToExport(command *cobra.Command, paths []string, original versions.Original) (files []string, err error) {
	files = slices.DeleteFunc(slices.Clone(paths), doc.IsFile)
	hasOnlyWorkflows := len(files) == 0
	for _, path := range paths {
		if !doc.IsFile(path) {
			continue
		}
		flow, err := versions.Open(path)
		if err != nil {
			return nil, err
		}
		if err := original.CheckWorkflow(flow); err != nil && hasOnlyWorkflows {
			return nil, fmt.Errorf("%w. To export only the mappings, name their files in one command", err)
		} else if err != nil {
			fmt.Fprintf(command.ErrOrStderr(), "%s is left out: %s.\n", oneLine(path), oneLine(err.Error()))
			continue
		}
		for _, task := range flow.Workflow.AllTasks() {
			if task.Session == nil || task.Session.Mapping == "" {
				continue
			}
			file := flow.SessionPath(task.Session)
			if !slices.ContainsFunc(files, func(other string) bool { return isSameFile(file, other) }) {
				files = append(files, file)
			}
		}
	}
	if len(files) == 0 {
		return nil, errors.New("the workflow runs no mapping, so there is nothing to export")
	}
	return files, nil
}

// mappingsToExport leaves out mapplets and functions, which go with the mappings that use them.
func mappingsToExport(paths []string) (mappings []*model.Mapping, err error) {
	for _, path := range paths {
		m, err := openMapping(path)
		if err != nil {
			return nil, err
		}
		if !m.IsShared() {
			mappings = append(mappings, m)
		}
	}
	if mappings == nil {
		return nil, errors.New("give a mapping: a mapplet or a function is exported with a mapping that uses it")
	}
	return mappings, nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
