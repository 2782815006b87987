package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// CheckOut refuses an -out that exists and is no readable folder, before any long work.
func CheckOut(dir string) error {
	if dir == "" {
		return errors.New("-out needs a folder's name")
	}
	if _, err := os.ReadDir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("-out: %w", err)
	}
	return nil
}
