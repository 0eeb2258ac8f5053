// Each kernel counts the packets that it has moved.
kernel void produce(write_only pipe uint packets, global uint *words, uint count, global uint *moved) {
    uint done = 0;
    while (done < count) {
        uint word = words[done];
        if (write_pipe(packets, &word) != 0) break;
        done++;
    }
    *moved = done;
}

kernel void consume(read_only pipe uint packets, global uint *words, uint count, global uint *moved) {
    uint done = 0, word;
    while (done < count && read_pipe(packets, &word) == 0) words[done++] = word;
    *moved = done;
}
