print("failing runs")
raise KeyError("at import")
