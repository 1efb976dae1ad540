import pyarrow as pa

from askgrade.risk.recipe import RECIPE
from askgrade.text.measures import measured_sample


def model(dbt, session):
    dbt.ref("risk_model")
    recipe = RECIPE.to_table()
    return recipe.append_column("measured_sample", pa.repeat(measured_sample(), len(recipe)))
