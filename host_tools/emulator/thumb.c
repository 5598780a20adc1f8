/* Runs plain Cortex-M0+ instructions on rp2040py's own registers and memory.
 *
 * It charges the cycles that rp2040py charges, and returns before any instruction that needs
 * more than memory: a peripheral, an exception, sleep, a watched call. rp2040py runs that one.
 */
#include <stdint.h>
#include <string.h>

typedef uint32_t u32;

enum { ROM_SIZE = 0x4000, FLASH = 0x10000000, FLASH_SIZE = 0x1000000 };
enum { RAM = 0x20000000, RAM_SIZE = 264 * 1024 };
enum { TIMERAWH = 0x40054024, TIMERAWL = 0x40054028, NS_PER_CYCLE = 8 };
#define SIO 0xD0000000u
enum { CPUID = 0x00, UDIVIDEND = 0x60, UDIVISOR = 0x64, SDIVIDEND = 0x68, SDIVISOR = 0x6C };
enum { QUOTIENT = 0x70, REMAINDER = 0x74, DIV_CSR = 0x78, SPINLOCK = 0x100, SPINLOCK_END = 0x180 };
enum { SP = 13, LR = 14, PC = 15, PRIMASK_REGISTER = 16 };
enum { MASKED = 1, EVENT = 2, PENDING = 4, HANDED_BACK = 8 }; /* in `status`, below NZCV */
enum { WATCH_SLOTS = 0x10000 };
/* The flash cache holds 16 KB, in sets of two lines of 8 bytes, and replaces the line that was
   used longer ago. A miss stalls an instruction or a load for 400 ns, as measured on a real Pico. */
enum { CACHE_SETS = 1024, LINE_SHIFT = 3, MISS_CYCLES = 50 };

/* native.py has the same layout. */
typedef struct {
    u32 *registers;
    uint8_t *rom, *flash, *ram;
    uint64_t timer_ns; /* the microsecond timer at entry */
    u32 status;
    u32 steady_address, steady_value; /* a polled register that cannot change during this run */
    u32 dividend, divisor, quotient, remainder, divider_status, spinlocks;
    u32 cached_size; /* of the flash behind the cache: all of it, or 0 to leave the cache out */
    u32 lines[CACHE_SETS][2];
    uint8_t watched[WATCH_SLOTS]; /* by the low bits of a call's target */
} State;

static inline uint8_t *in_ram(State *s, u32 address, u32 size) {
    return address - RAM <= RAM_SIZE - size ? s->ram + (address - RAM) : 0;
}

static inline uint8_t *readable(State *s, u32 address, u32 size) {
    if (address - RAM <= RAM_SIZE - size) return s->ram + (address - RAM);
    if (address - FLASH <= FLASH_SIZE - size) return s->flash + (address - FLASH);
    return address <= ROM_SIZE - size ? s->rom + address : 0;
}

/* The cycles that a read of this address waits for the flash. */
static inline u32 stall(State *s, u32 address, u32 cached_size) {
    if (address - FLASH >= cached_size) return 0;
    u32 line = address >> LINE_SHIFT, *ways = s->lines[line % CACHE_SETS];
    if (__builtin_expect(line == ways[0], 1)) return 0;
    u32 older = ways[1];
    ways[1] = ways[0];
    ways[0] = line;
    return line == older ? 0 : MISS_CYCLES;
}

/* Whether a read of this address neither waits nor changes the cache. */
static inline int is_at_hand(State *s, u32 address, u32 cached_size) {
    u32 line = address >> LINE_SHIFT;
    return address - FLASH >= cached_size || line == s->lines[line % CACHE_SETS][0];
}

static void divide(State *s, int is_signed) {
    int64_t a = is_signed ? (int64_t)(int32_t)s->dividend : s->dividend;
    int64_t b = is_signed ? (int64_t)(int32_t)s->divisor : s->divisor;
    s->quotient = b ? a / b : a < 0 ? 1 : -1;
    s->remainder = b ? a % b : a;
    s->divider_status = 3;
}

/* The few registers that MicroPython touches all the time. Both return the cycles, or 0. */
static int read_register(State *s, u32 address, u32 *value, u32 cycles) {
    u32 offset = address - SIO;
    if (offset >= SPINLOCK && offset < SPINLOCK_END) {
        u32 lock = 1u << (offset - SPINLOCK) / 4;
        *value = lock & ~s->spinlocks;
        s->spinlocks |= lock;
        return 1;
    }
    switch (offset) {
    case CPUID: *value = 0; return 1;
    case UDIVIDEND: case SDIVIDEND: *value = s->dividend; return 1;
    case UDIVISOR: case SDIVISOR: *value = s->divisor; return 1;
    case QUOTIENT: *value = s->quotient; s->divider_status &= ~2u; return 1;
    case REMAINDER: *value = s->remainder; return 1;
    case DIV_CSR: *value = s->divider_status; return 1;
    }
    if (address == s->steady_address) {
        *value = s->steady_value;
        return address >> 28 == 4 ? 4 : 2; /* the APB bus is the slower */
    }
    if (address != TIMERAWH && address != TIMERAWL) return 0;
    uint64_t micros = (s->timer_ns + (uint64_t)cycles * NS_PER_CYCLE) / 1000;
    *value = address == TIMERAWH ? micros >> 32 : micros;
    return 4;
}

static int write_register(State *s, u32 address, u32 value) {
    u32 offset = address - SIO;
    if (offset >= SPINLOCK && offset < SPINLOCK_END) {
        s->spinlocks &= ~(1u << (offset - SPINLOCK) / 4);
        return 1;
    }
    switch (offset) {
    case UDIVIDEND: case SDIVIDEND: s->dividend = value; divide(s, offset == SDIVIDEND); return 1;
    case UDIVISOR: case SDIVISOR: s->divisor = value; divide(s, offset == SDIVISOR); return 1;
    case QUOTIENT: s->quotient = value; s->divider_status = 3; return 1;
    case REMAINDER: s->remainder = value; s->divider_status = 3; return 1;
    }
    return 0;
}

/* Fields of an instruction. */
#define LOW r[op & 7]
#define MID r[op >> 3 & 7]
#define THIRD r[op >> 6 & 7]
#define UPPER r[op >> 8 & 7]
#define IMM3 (op >> 6 & 7)
#define IMM5 (op >> 6 & 31)
#define IMM8 (op & 255)

#define NZ(value) (n = nonzero = (value))
#define ADD(left, right, carry) ({ \
    u32 a_ = (left), b_ = (right); uint64_t sum_ = (uint64_t)a_ + b_ + (carry); \
    c = sum_ >> 32; v = (~(a_ ^ b_) & (a_ ^ (u32)sum_)) >> 31; NZ((u32)sum_); })
#define SUB(left, right) ADD(left, ~(u32)(right), 1)
/* Shifts work in 64 bits, so that the bit shifted out last is there to become the carry. */
#define LSL(value, by) ({ uint64_t w_ = (by) > 32 ? 0 : (uint64_t)(value) << (by); \
    if (by) c = w_ >> 32 & 1; NZ((u32)w_); })
#define SHIFT_RIGHT(wide, by) ({ int64_t w_ = (int64_t)(wide) * 2 >> ((by) > 33 ? 33 : (by)); \
    if (by) c = w_ & 1; NZ((u32)(w_ >> 1)); })
#define STALL(address) stall(s, address, cached_size)
/* Each case notes where its code is, and goes straight on to the code of the next instruction.
   The host predicts these many jumps far better than the one jump of the switch. */
#define OPS(first, last) case (first) >> 6 ... (last) >> 6: known[op >> 6] = &&at_##first; at_##first
#define FETCH() (memcpy(halves, code + (pc - code_start), 2), op = halves[0], next = pc + 2, cost = 1)
#define NEXT { pc = next; cycles += cost; \
    if (__builtin_expect(cycles >= budget || pc - code_start >= code_size, 0)) continue; \
    if (cached_size && !is_at_hand(s, pc, cached_size)) continue; \
    FETCH(); goto *known[op >> 6]; }
#define LOAD(type, target, where) { \
    u32 address = (where); uint8_t *p = readable(s, address, sizeof(type)); type loaded; \
    if (address % sizeof(type)) goto hand_back; \
    if (p) { memcpy(&loaded, p, sizeof(type)); target = loaded; cost = 2 + STALL(address); } \
    else if (sizeof(type) < 4 || !(cost = read_register(s, address, &target, cycles))) \
        goto hand_back; \
    NEXT; }
#define STORE(type, source, where) { \
    u32 address = (where); uint8_t *p = in_ram(s, address, sizeof(type)); type stored = source; \
    if (address % sizeof(type)) goto hand_back; \
    if (p) { memcpy(p, &stored, sizeof(type)); cost = 2; } \
    else if (sizeof(type) < 4 || !(cost = write_register(s, address, stored))) goto hand_back; \
    NEXT; }
#define EACH_LISTED(i) for (u32 list = IMM8, i; list && (i = __builtin_ctz(list), 1); list &= list - 1)
#define BRANCH_IF(condition) if (condition) { next = pc + 4 + (int8_t)op * 2; cost = 2; } NEXT
#define IS_EXCEPTION_RETURN(target) ((target) >> 28 == 15)
#define IS_WATCHED(target) s->watched[((target) >> 1) % WATCH_SLOTS]

/* Runs until `budget` cycles are spent or an instruction is handed back. Returns the cycles. */
u32 run(State *s, u32 budget) {
    u32 r[16], cycles = 0, status = s->status, cached_size = s->cached_size;
    u32 n = status, nonzero = ~status >> 30 & 1, c = status >> 29 & 1, v = status >> 28 & 1;
    memcpy(r, s->registers, sizeof r);
    u32 pc = r[PC] & ~1u;
    /* Code comes from one memory for long stretches, so that memory is looked up only once. */
    u32 code_start = 0, code_size = 0;
    uint8_t *code = 0;
    uint16_t halves[2];
    u32 op, next, cost;
    static void *known[1024] = {[0 ... 1023] = &&decode};

    while (cycles < budget) {
        if (pc - code_start >= code_size) {
            code_start = pc & 0xF0000000u;
            code_size = (code_start == RAM ? RAM_SIZE : code_start ? FLASH_SIZE : ROM_SIZE) - 2;
            if (!readable(s, pc, 4)) goto hand_back;
            code = readable(s, code_start, 4);
        }
    decode:
        FETCH();
        /* Waiting for an instruction is a step of its own, after which an interrupt may come. */
        if (STALL(pc) || (op >= 0xE800 && STALL(pc + 2))) {
            cycles += MISS_CYCLES;
            continue;
        }

        switch (op >> 6) {
        OPS(0x0000, 0x07FF): LOW = LSL(MID, IMM5); NEXT;
        OPS(0x0800, 0x0FFF): LOW = SHIFT_RIGHT(MID, IMM5 ? IMM5 : 32); NEXT;
        OPS(0x1000, 0x17FF): LOW = SHIFT_RIGHT((int32_t)MID, IMM5 ? IMM5 : 32); NEXT;
        OPS(0x1800, 0x19FF): LOW = ADD(MID, THIRD, 0); NEXT;
        OPS(0x1A00, 0x1BFF): LOW = SUB(MID, THIRD); NEXT;
        OPS(0x1C00, 0x1DFF): LOW = ADD(MID, IMM3, 0); NEXT;
        OPS(0x1E00, 0x1FFF): LOW = SUB(MID, IMM3); NEXT;
        OPS(0x2000, 0x27FF): UPPER = NZ(IMM8); NEXT;
        OPS(0x2800, 0x2FFF): SUB(UPPER, IMM8); NEXT;
        OPS(0x3000, 0x37FF): UPPER = ADD(UPPER, IMM8, 0); NEXT;
        OPS(0x3800, 0x3FFF): UPPER = SUB(UPPER, IMM8); NEXT;
        OPS(0x4000, 0x403F): LOW = NZ(LOW & MID); NEXT;
        OPS(0x4040, 0x407F): LOW = NZ(LOW ^ MID); NEXT;
        OPS(0x4080, 0x40BF): LOW = LSL(LOW, MID & 255); NEXT;
        OPS(0x40C0, 0x40FF): LOW = SHIFT_RIGHT(LOW, MID & 255); NEXT;
        OPS(0x4100, 0x413F): LOW = SHIFT_RIGHT((int32_t)LOW, MID & 255); NEXT;
        OPS(0x4140, 0x417F): LOW = ADD(LOW, MID, c); NEXT;
        OPS(0x4180, 0x41BF): LOW = ADD(LOW, ~MID, c); NEXT;
        OPS(0x41C0, 0x41FF): { /* RORS */
            u32 by = MID & 255;
            LOW = NZ(LOW >> by % 32 | LOW << -by % 32);
            if (by) c = LOW >> 31;
            NEXT;
        }
        OPS(0x4200, 0x423F): NZ(LOW & MID); NEXT;
        OPS(0x4240, 0x427F): LOW = SUB(0, MID); NEXT;
        OPS(0x4280, 0x42BF): SUB(LOW, MID); NEXT;
        OPS(0x42C0, 0x42FF): ADD(LOW, MID, 0); NEXT;
        OPS(0x4300, 0x433F): LOW = NZ(LOW | MID); NEXT;
        OPS(0x4340, 0x437F): LOW = NZ(LOW * MID); NEXT;
        OPS(0x4380, 0x43BF): LOW = NZ(LOW & ~MID); NEXT;
        OPS(0x43C0, 0x43FF): LOW = NZ(~MID); NEXT;
        OPS(0x4400, 0x46FF): { /* ADD, CMP and MOV of any two registers */
            u32 to = (op >> 4 & 8) | (op & 7);
            r[PC] = pc + 4;
            u32 value = r[op >> 3 & 15];
            if (op & 0x100) { SUB(r[to], value); NEXT; }
            if (!(op & 0x200)) value += r[to];
            if (to == PC) { next = value & ~1u; cost = 2; }
            else r[to] = to == SP ? value & ~3u : value;
            NEXT;
        }
        OPS(0x4700, 0x47FF): { /* BX and BLX */
            u32 from = op >> 3 & 15, target = r[from], links = op & 0x80;
            if (op & 7 || from == PC || IS_EXCEPTION_RETURN(target) || (links && IS_WATCHED(target)))
                goto hand_back;
            if (links) r[LR] = next | 1;
            next = target & ~1u;
            cost = 2;
            NEXT;
        }
        OPS(0x4800, 0x4FFF): LOAD(u32, UPPER, ((pc + 4) & ~3u) + IMM8 * 4)
        OPS(0x5000, 0x51FF): STORE(u32, LOW, MID + THIRD)
        OPS(0x5200, 0x53FF): STORE(uint16_t, LOW, MID + THIRD)
        OPS(0x5400, 0x55FF): STORE(uint8_t, LOW, MID + THIRD)
        OPS(0x5600, 0x57FF): LOAD(int8_t, LOW, MID + THIRD)
        OPS(0x5800, 0x59FF): LOAD(u32, LOW, MID + THIRD)
        OPS(0x5A00, 0x5BFF): LOAD(uint16_t, LOW, MID + THIRD)
        OPS(0x5C00, 0x5DFF): LOAD(uint8_t, LOW, MID + THIRD)
        OPS(0x5E00, 0x5FFF): LOAD(int16_t, LOW, MID + THIRD)
        OPS(0x6000, 0x67FF): STORE(u32, LOW, MID + IMM5 * 4)
        OPS(0x6800, 0x6FFF): LOAD(u32, LOW, MID + IMM5 * 4)
        OPS(0x7000, 0x77FF): STORE(uint8_t, LOW, MID + IMM5)
        OPS(0x7800, 0x7FFF): LOAD(uint8_t, LOW, MID + IMM5)
        OPS(0x8000, 0x87FF): STORE(uint16_t, LOW, MID + IMM5 * 2)
        OPS(0x8800, 0x8FFF): LOAD(uint16_t, LOW, MID + IMM5 * 2)
        OPS(0x9000, 0x97FF): STORE(u32, UPPER, r[SP] + IMM8 * 4)
        OPS(0x9800, 0x9FFF): LOAD(u32, UPPER, r[SP] + IMM8 * 4)
        OPS(0xA000, 0xA7FF): UPPER = ((pc + 4) & ~3u) + IMM8 * 4; NEXT;
        OPS(0xA800, 0xAFFF): UPPER = r[SP] + IMM8 * 4; NEXT;
        OPS(0xB000, 0xB07F): r[SP] += (op & 127) * 4; NEXT;
        OPS(0xB080, 0xB0FF): r[SP] -= (op & 127) * 4; NEXT;
        OPS(0xB200, 0xB23F): LOW = (int16_t)MID; NEXT;
        OPS(0xB240, 0xB27F): LOW = (int8_t)MID; NEXT;
        OPS(0xB280, 0xB2BF): LOW = (uint16_t)MID; NEXT;
        OPS(0xB2C0, 0xB2FF): LOW = (uint8_t)MID; NEXT;
        OPS(0xB400, 0xB5FF): { /* PUSH */
            u32 size = 4 * __builtin_popcount(op & 0x1FF);
            uint8_t *p = in_ram(s, r[SP] - size, size);
            if (!p) goto hand_back;
            EACH_LISTED(i) { memcpy(p, &r[i], 4); p += 4; cost++; }
            if (op & 0x100) memcpy(p, &r[LR], 4);
            r[SP] -= size;
            NEXT;
        }
        OPS(0xB640, 0xB67F): /* CPSID and CPSIE */
            if (op == 0xB672) status |= MASKED;
            else if (op == 0xB662 && !(status & PENDING)) status &= ~MASKED;
            else goto hand_back;
            NEXT;
        OPS(0xBA00, 0xBA3F): LOW = __builtin_bswap32(MID); NEXT;
        OPS(0xBA40, 0xBA7F): LOW = (MID & 0xFF00FF00u) >> 8 | (MID & 0x00FF00FFu) << 8; NEXT;
        OPS(0xBAC0, 0xBAFF): LOW = (int16_t)__builtin_bswap16(MID); NEXT;
        OPS(0xBC00, 0xBDFF): { /* POP */
            u32 size = 4 * __builtin_popcount(op & 0x1FF);
            uint8_t *p = in_ram(s, r[SP], size);
            if (!p) goto hand_back;
            if (op & 0x100) {
                memcpy(&next, p + size - 4, 4);
                if (IS_EXCEPTION_RETURN(next)) goto hand_back;
                next &= ~1u;
                cost += 2;
            }
            EACH_LISTED(i) { memcpy(&r[i], p, 4); p += 4; cost++; }
            r[SP] += size;
            NEXT;
        }
        OPS(0xBF00, 0xBF7F): /* NOP and SEV */
            if (op == 0xBF40) status |= EVENT;
            else if (op != 0xBF00) goto hand_back;
            NEXT;
        OPS(0xC000, 0xCFFF): { /* STM and LDM */
            u32 size = 4 * __builtin_popcount(IMM8), end = UPPER + size, loads = op & 0x800;
            uint8_t *p = loads ? readable(s, UPPER, size) : in_ram(s, UPPER, size);
            if (!p || end % 4) goto hand_back;
            for (u32 address = UPPER; address < end; address += 4) cost += STALL(address);
            EACH_LISTED(i) {
                if (loads) memcpy(&r[i], p, 4); else memcpy(p, &r[i], 4);
                p += 4;
                cost++;
            }
            if (!(op >> (op >> 8 & 7) & 1)) UPPER = end;
            NEXT;
        }
        OPS(0xD000, 0xD0FF): BRANCH_IF(!nonzero);
        OPS(0xD100, 0xD1FF): BRANCH_IF(nonzero);
        OPS(0xD200, 0xD2FF): BRANCH_IF(c);
        OPS(0xD300, 0xD3FF): BRANCH_IF(!c);
        OPS(0xD400, 0xD4FF): BRANCH_IF(n >> 31);
        OPS(0xD500, 0xD5FF): BRANCH_IF(!(n >> 31));
        OPS(0xD600, 0xD6FF): BRANCH_IF(v);
        OPS(0xD700, 0xD7FF): BRANCH_IF(!v);
        OPS(0xD800, 0xD8FF): BRANCH_IF(c && nonzero);
        OPS(0xD900, 0xD9FF): BRANCH_IF(!c || !nonzero);
        OPS(0xDA00, 0xDAFF): BRANCH_IF(n >> 31 == v);
        OPS(0xDB00, 0xDBFF): BRANCH_IF(n >> 31 != v);
        OPS(0xDC00, 0xDCFF): BRANCH_IF(nonzero && n >> 31 == v);
        OPS(0xDD00, 0xDDFF): BRANCH_IF(!nonzero || n >> 31 != v);
        OPS(0xE000, 0xE7FF): next = pc + 4 + ((int32_t)(op << 21) >> 20); cost = 2; NEXT;
        case 0xF000 >> 6 ... 0xF7FF >> 6: { /* 32 bits, whose second half may have to wait */
            memcpy(halves, code + (pc - code_start), 4);
            u32 more = halves[1];
            next = pc + 4;
            cost = 3;
            if ((more & 0xD000) == 0xD000) { /* BL */
                u32 sign = op >> 10 & 1;
                u32 offset = -sign << 24 | (~(more >> 13 ^ sign) & 1) << 23
                    | (~(more >> 11 ^ sign) & 1) << 22 | (op & 0x3FF) << 12 | (more & 0x7FF) << 1;
                if (IS_WATCHED(next + offset)) goto hand_back;
                r[LR] = next | 1;
                next += offset;
            } else if (op == 0xF3EF && (more & 0xF0FF) == (0x8000 | PRIMASK_REGISTER)) { /* MRS */
                r[more >> 8 & 15] = status & MASKED;
            } else if (op >> 4 == 0xF38 && more == (0x8800 | PRIMASK_REGISTER)) { /* MSR */
                if (status & PENDING) goto hand_back;
                status = (status & ~MASKED) | (r[op & 15] & 1);
            } else if (op != 0xF3BF || more < 0x8F40 || more > 0x8F6F) { /* not a barrier */
                goto hand_back;
            }
            NEXT;
        }
        default: goto hand_back;
        }
    }
    goto leave;
hand_back:
    status |= HANDED_BACK;
leave:
    r[PC] = pc;
    memcpy(s->registers, r, sizeof r);
    s->status = (n & 0x80000000u) | (u32)!nonzero << 30 | c << 29 | v << 28 | (status & 15);
    return cycles;
}
