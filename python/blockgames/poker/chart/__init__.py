class Chart: pass
def fit_chart(): pass
