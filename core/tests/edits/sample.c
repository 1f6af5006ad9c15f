struct point { int x; double y; };
int table[4] = {1, 2, 3, 4};
extern int report(const char *, ...);
static int clamp(int v) { return v < 0 ? 0 : v; }
int sum(int n) { int total = 0; for (int i = 0; i < n; i++) total += report("%d", clamp(table[i & 3])); return total; }
void copy(struct point *to, const struct point *from, int n) { *to = *from; to->x = __builtin_popcount(n) + 2; }
double scale(struct point *p, int k) { struct point q = *p; copy(&q, p, k); report("%p", &q); return q.y * sum(k); }
