package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A Table is shown on the page and, if it has a name, saved as NAME.tsv.
type Table struct {
	Name    string
	Caption string
	Columns []Column
	Rows    [][]Cell
}

// A Column describes one cell of each row.
type Column struct {
	Key    string // its heading in TSV; empty to show it on the page only
	Label  string // its heading on the page; empty to have it in TSV only
	Filter bool   // gives the table a search box, and a menu of this column's values
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// writeTSV writes the table with a line for each row. A field that holds a
// quotation mark is quoted as in CSV.
func (t *Table) writeTSV(w io.Writer) error {
	if err := t.checkShape(); err != nil {
		return err
	}
	records := make([][]string, 1+len(t.Rows))
	for c, column := range t.Columns {
		if column.Key == "" {
			continue
		}
		records[0] = append(records[0], column.Key)
		for r, row := range t.Rows {
			records[1+r] = append(records[1+r], row[c].field())
		}
	}
	out := csv.NewWriter(w)
	out.Comma = '\t'
	return out.WriteAll(records)
}

var separators = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// field puts an apostrophe before text that a spreadsheet would run as a formula.
func (c Cell) field() string {
	if c.exact != "" {
		return c.exact
	}
	text := separators.Replace(c.text)
	if strings.IndexAny(strings.TrimLeftFunc(text, unicode.IsSpace), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func (t *Table) checkShape() error {
	for r, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return fmt.Errorf("table %q: row %d has %d cells for %d columns", t.Name, r+1, len(row), len(t.Columns))
		}
	}
	return nil
}

// tableView is a table as the page's template needs it.
type tableView struct {
	Caption  string
	Headings []heading
	Filters  []filter
	Body     template.HTML
	Long     bool // it scrolls in a box of its own
}

type heading struct {
	Label       string
	Numeric     bool
	RightToLeft bool
	source      int // the column's index in the table
}

type filter struct {
	Key, Label string
	Column     int // among those on the page
	Values     []string
}

// view leaves out empty columns, and returns nil if there is nothing to show.
func (t *Table) view() (*tableView, error) {
	if err := t.checkShape(); err != nil {
		return nil, err
	}
	view := &tableView{Caption: t.Caption}
	for c, column := range t.Columns {
		if column.Label == "" || !t.anyCell(c, func(cell Cell) bool { return cell.text != "" }) {
			continue
		}
		if column.Filter {
			view.Filters = append(view.Filters, filter{column.Key, column.Label, len(view.Headings), t.values(c)})
		}
		hasWords := t.anyCell(c, func(cell Cell) bool { return cell.exact == "" && cell.text != "" })
		rightToLeft := t.anyCell(c, func(cell Cell) bool { return direction(cell.lang) == "rtl" })
		view.Headings = append(view.Headings, heading{column.Label, !hasWords, rightToLeft, c})
	}
	if len(view.Headings) == 0 {
		return nil, nil
	}
	view.Long = len(t.Rows) > 30 && len(view.Filters) == 0
	var body strings.Builder
	for _, row := range t.Rows {
		body.WriteString("<tr>")
		for _, h := range view.Headings {
			row[h.source].writeHTML(&body, h.Numeric)
		}
		body.WriteString("</tr>\n")
	}
	view.Body = template.HTML(body.String())
	return view, nil
}

func (t *Table) anyCell(column int, match func(Cell) bool) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return match(row[column]) })
}

func (t *Table) values(column int) []string {
	seen := map[string]bool{}
	for _, row := range t.Rows {
		seen[row[column].text] = true
	}
	delete(seen, "")
	return slices.SortedFunc(maps.Keys(seen), Alphabetical)
}

// Alphabetical orders words as a reader would look for them: "CEO" after "baker".
func Alphabetical(a, b string) int {
	return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
}
