from askgrade.risk.features import read_features
from askgrade.risk.prediction import predict_stored
from askgrade.risk.recipe import RECIPE


def model(dbt, session):
    features = read_features(dbt.ref("int_risk_feature_list").to_arrow_table())
    new = dbt.ref("int_risk_inputs").filter("split = 'new'").to_arrow_table()
    return predict_stored(dbt.ref("int_risk_model").to_arrow_table(), new, features, RECIPE)
