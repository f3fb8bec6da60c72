package ai

import (
	"fmt"
	"os"
	"strings"
)

var P = [40]int{0: 8, 1: 0, 2: 60, 3: 4, 4: 6, 5: 4, 6: 3, 7: 4, 8: 6, 9: 60, 10: 60, 11: 56, 12: 40, 13: 256, 14: 1, 15: 0, 16: 150, 17: 100, 18: 30}

func init() {
	for _, kv := range strings.Split(os.Getenv("P"), ",") {
		var k, v int
		if n, _ := fmt.Sscanf(kv, "%d=%d", &k, &v); n == 2 {
			P[k] = v
		}
	}
}
