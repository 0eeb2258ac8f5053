package result

import "testing"

func TestAMessageOfTheFirstReleaseBecomesData(t *testing.T) {
	const start = "rule   clEnqueueReadBuffer copies a range\ncall   clEnqueueReadBuffer(size=4) = CL_SUCCESS\nfound  "
	for found, want := range map[string][2]Severity{
		"4 of 4 bytes of the buffer differ, at [0, 4)\n       want  [00]": {WrongData, WrongData},
		"a valid call gave CL_INVALID_VALUE, want CL_SUCCESS":             {ValidCallFails, ValidCallFails},
		"CL_SUCCESS, want CL_INVALID_VALUE":                               {OutOfBoundsAccepted, InvalidCallAccepted},
		"CL_INVALID_EVENT, want CL_INVALID_VALUE":                         {WrongErrorCode, WrongErrorCode},
		"CL_MEM_SIZE is 3, want 4":                                        {WrongData, WrongQuery},
		"the callback was never called, or did not return":                {WrongData, WrongErrorCode},
	} {
		c := Case{ID: "a/b", Status: Fail, Message: start + found}
		if err := c.Normalize(); err != nil {
			t.Fatal(err)
		}
		if worst, mildest := c.SeverityRange(); [2]Severity{worst, mildest} != want || c.Text() != c.Message || c.Failure.Function != "clEnqueueReadBuffer" {
			t.Errorf("%q is between %s and %s, with %+v", found, worst, mildest, c.Failure)
		}
	}
}
