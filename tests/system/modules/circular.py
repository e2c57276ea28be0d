from circular import later

later = 1
