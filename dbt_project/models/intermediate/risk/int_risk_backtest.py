from askgrade.dbt_glue import read_in_order
from askgrade.risk.backtest import backtest
from askgrade.risk.features import read_features


def model(dbt, session):
    features = read_features(dbt.ref("int_risk_feature_list").to_arrow_table())
    settled = dbt.ref("int_risk_inputs").filter("split != 'new'")
    return backtest(read_in_order(session, settled), features)
