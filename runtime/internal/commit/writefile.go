package commit

import (
	"cmp"
	"path/filepath"
)

// WriteFile saves data as path, whose folder must exist. Whatever happens, the file is either as it
// was or wholly new. It keeps its permissions, and a symbolic link is written through.
func WriteFile(path string, data []byte) error {
	if err := writeFile(realDisk, path, data); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func writeFile(d disk, path string, data []byte) error {
	at, err := locateOutput(path)
	if err != nil {
		return err
	}
	old, err := replaceable(at.real)
	if err != nil {
		return err
	}
	save := &change{disk: d, token: newToken(), dest: at.real}
	file, err := createStaging(save.staging(), old != nil)
	if err != nil {
		return err
	}
	defer func() { _, _ = save.discard() }()
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Close(), save.makeDurable(old)); err != nil {
		return err
	}
	if err := save.apply(); err != nil {
		return err
	}
	syncFolder(filepath.Dir(at.real))
	return nil
}
