# needs: whole-language
größe = µ = 1
print(größe, μ, ascii("\N{DEGREE SIGN}"))
