import pyarrow as pa

from askgrade.encoder.passages import reading_sample
from askgrade.risk.recipe import RECIPE
from askgrade.text.measures import measured_sample


def model(dbt, session):
    dbt.ref("risk_model")
    recipe = RECIPE.to_table()
    recipe = recipe.append_column("measured_sample", pa.repeat(measured_sample(), len(recipe)))
    return recipe.append_column("reading_sample", pa.repeat(reading_sample(), len(recipe)))
