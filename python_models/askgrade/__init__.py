"""Which new questions will a Stack Exchange community reject, and why?"""
